import { queued } from "@/lib/guard/queue";
import { listen } from "@/lib/guard/transport";
import { createWorkerServer } from "@/lib/guard/worker";
import { ASK, EXECUTE } from "./scripted-guard";

/** The real worker around scripted back ends, each given as its profile. Set `words` to what the model writes. */
export async function startScriptedWorker(profiles, token = undefined) {
  const worker = { url: "", words: async () => ({}), close: () => server.close().closeAllConnections() };
  const backend = ({ device, deviceReason, ...profile }) => ({
    profile,
    device,
    deviceReason,
    score: async ({ snapshots }) => ({
      ...profile,
      scores: snapshots.map(({ task }) => ({ ...(task.includes("[ask]") ? ASK : EXECUTE), wordsFollow: true })),
    }),
    words: (request) => worker.words(request),
  });
  const backends = Object.entries(profiles).map(([name, profile]) => [name, queued(backend(profile), { limit: 64 })]);
  const server = createWorkerServer(Object.fromEntries(backends), "compact", token);
  worker.url = await listen(server, 0, "127.0.0.1");
  return worker;
}
