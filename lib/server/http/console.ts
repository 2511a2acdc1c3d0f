import { existsSync } from "node:fs";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { packagePath } from "@/lib/guard/package-path";
import type { Config } from "../config";
import { CALLER_HEADER, callerAddress } from "./caller-address";
import { pageHeaders } from "./page-headers";

export type ConsoleMode = "built" | "dev" | "off";
type Listener = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** The console's pages, through Next.js. */
export async function consoleListener(
  config: Config,
  mode: ConsoleMode,
  server: Server,
  address: string,
): Promise<Listener> {
  if (mode === "off")
    return async (_request, response) => void response.writeHead(404).end("This server runs without the console.\n");
  if (mode === "built" && !existsSync(packagePath(".next", "BUILD_ID")))
    throw new Error("The console is not built. Run `npm run build`.");
  Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: mode === "dev" ? "development" : "production" });
  const { default: next } = await import("next");
  const { hostname, port } = new URL(address);
  const pages = next({
    dev: mode === "dev",
    dir: packagePath(),
    hostname,
    port: Number(port),
    httpServer: server,
    quiet: mode !== "dev",
  });
  await pages.prepare();
  const render = pages.getRequestHandler();
  return (request, response) => {
    const headers = pageHeaders(config, mode === "dev");
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    // Next.js takes its scripts' nonce from the policy on the request.
    request.headers["content-security-policy"] = headers["content-security-policy"];
    request.headers[CALLER_HEADER] = callerAddress(config, request);
    return render(request, response);
  };
}
