import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { exchange } from "@/lib/client/exchange";
import { listen } from "@/lib/guard/transport";

/**
 * Stands before a server and passes requests on. Set `fault` to meddle: it gets the path and a function that fetches
 * the real reply, and returns a `{status, text}`, "drop", "hang", or nothing to let the request through.
 */
export async function startFront(target) {
  const front = { url: "", fault: undefined, close: () => server.close().closeAllConnections() };
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const body = await text(request).catch(() => "");
    const real = () => exchange(target + url, { method, headers, body, seconds: 60 }).catch(() => "drop");
    const reply = (await front.fault?.(url, real)) ?? (await real());
    if (reply === "drop") response.destroy();
    else if (reply !== "hang") response.writeHead(reply.status, reply.headers).end(reply.text);
  });
  front.url = await listen(server, 0, "127.0.0.1");
  return front;
}
