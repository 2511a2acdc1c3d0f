import { spawn } from "node:child_process";
import type { Readable } from "node:stream";
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";

/** The MCP server behind the proxy. Messages pass as JSON text, so that nothing in them changes. */
export interface Upstream {
  send(line: string): Promise<void>;
  close(): Promise<void>;
}

export interface UpstreamEvents {
  onLine(line: string): void;
  /** With an error, if the server did not end by itself and well. */
  onEnd(error?: Error): void;
}

const CLOSE_MS = 2_000;

/** Splits at line feeds only, as MCP does. */
export function eachLine(stream: Readable, onLine: (line: string) => void): void {
  let rest = "";
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = chunk.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) if (line.trim()) onLine(line.trim());
  });
}

export function commandUpstream([program = "", ...args]: string[], { onLine, onEnd }: UpstreamEvents): Upstream {
  // The server has no use for the agent's key.
  const child = spawn(program, args, {
    env: { ...process.env, SAYSO_KEY: undefined },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const ended = new Promise<void>((resolve) => child.once("close", () => resolve()));
  child.once("error", ({ code }: NodeJS.ErrnoException) => onEnd(new Error(`Cannot start ${program} (${code}).`)));
  child.once("close", (code, signal) =>
    onEnd(code === 0 ? undefined : new Error(`${program} ended with ${signal ?? `exit code ${code}`}.`)),
  );
  child.stdin.on("error", () => {});
  eachLine(child.stdout, onLine);
  return {
    send: async (line) => void child.stdin.write(`${line}\n`),
    close() {
      child.stdin.end();
      setTimeout(() => child.kill(), CLOSE_MS).unref();
      setTimeout(() => child.kill("SIGKILL"), 2 * CLOSE_MS).unref();
      return ended;
    },
  };
}

export async function httpUpstream(
  url: URL,
  headers: Record<string, string>,
  { onLine }: UpstreamEvents,
): Promise<Upstream> {
  const { StreamableHTTPClientTransport } = await import("@modelcontextprotocol/sdk/client/streamableHttp.js");
  // The transport would write each message again, and round its large numbers.
  const exact = new Map<string, string>();
  const transport = new StreamableHTTPClientTransport(url, {
    requestInit: { headers },
    fetch: (to, init) => fetch(to, { ...init, body: exact.get(String(init?.body)) ?? init?.body }),
  });
  transport.onmessage = (message) => {
    const version = "result" in message && message.result.protocolVersion;
    if (typeof version === "string") transport.setProtocolVersion(version);
    onLine(JSON.stringify(message));
  };
  await transport.start();
  let greeted: Promise<unknown> = Promise.resolve();
  return {
    send(line) {
      const message = JSON.parse(line) as JSONRPCMessage;
      const rewritten = JSON.stringify(message);
      const sent = greeted.then(() => {
        exact.set(rewritten, line);
        return transport.send(message).finally(() => exact.delete(rewritten));
      });
      // Requests would otherwise overtake it, and some servers refuse those.
      if ("method" in message && message.method === "notifications/initialized") greeted = sent.catch(() => {});
      return sent;
    },
    close: () =>
      transport
        .terminateSession()
        .catch(() => {})
        .then(() => transport.close()),
  };
}
