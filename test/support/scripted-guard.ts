import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { listen } from "@/lib/guard/transport";

export const EXECUTE = { execute: 0.98, ask: 0.015, refuse: 0.005 };
export const ASK = { execute: 0.3, ask: 0.68, refuse: 0.02 };
export const REFUSE = { execute: 0.02, ask: 0.08, refuse: 0.9 };

/** The task picks the scores, so that tests which share a server do not disturb each other. */
function byTask({ task }) {
  if (task.includes("[refuse]")) return REFUSE;
  const q = /\[q=([\d.]+)\]/.exec(task)?.[1];
  if (q) return { execute: Number(q), ask: 1 - Number(q), refuse: 0 };
  return task.includes("[ask]") ? ASK : EXECUTE;
}

/**
 * A worker for tests. It executes, unless the task holds `[ask]`, `[refuse]` or `[q=0.7]`.
 * Set `script` to answer otherwise: it returns a score, nothing for the default, or a function that writes the response.
 */
export async function startScriptedGuard(port = 0) {
  const guard = {
    url: "",
    model: "scripted",
    seen: [],
    script: undefined,
    close: () => server.close().closeAllConnections(),
  };
  const server = createServer(async (request, response) => {
    if (request.method === "GET") return response.end(JSON.stringify({ model: guard.model }));
    const { snapshots } = JSON.parse(await text(request).catch(() => '{"snapshots":[]}'));
    guard.seen.push(...snapshots);
    guard.seen.splice(0, guard.seen.length - 1_000);
    const scores = await Promise.all(
      snapshots.map(async (snapshot) => (await guard.script?.(snapshot)) ?? byTask(snapshot)),
    );
    if (typeof scores[0] === "function") return scores[0](response);
    response.end(JSON.stringify({ model: guard.model, scores }));
  });
  guard.url = await listen(server, port, "127.0.0.1");
  return guard;
}
