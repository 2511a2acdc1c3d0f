import { createServer } from "node:http";
import { listen } from "@/lib/guard/transport";

export async function freePort() {
  const server = createServer();
  const { port } = new URL(await listen(server, 0, "127.0.0.1"));
  await new Promise((resolve) => server.close(resolve));
  return Number(port);
}
