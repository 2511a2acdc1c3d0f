import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { ERROR_STATUS, SaysoError } from "@/lib/contract/errors";
import { writeJson } from "@/lib/contract/exact-json";

// The HTTP plumbing that the worker and the server share.

/** Refuses as soon as the limit is passed, without holding the rest. */
export function readBody(request: IncomingMessage, limit: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const refuse = (): void => {
      chunks.length = 0;
      reject(new SaysoError("too_large", `The body is over the limit of ${limit / 1024 / 1024} MiB.`));
    };
    if (Number(request.headers["content-length"]) > limit) return refuse();
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > limit) refuse();
      else chunks.push(chunk);
    });
    request.on("end", () => resolve(Buffer.concat(chunks)));
    request.on("error", () => reject(new SaysoError("bad_request", "The body ended early.")));
  });
}

export function decodeUtf8(body: Buffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(body);
  } catch {
    throw new SaysoError("not_json", "The body is not valid UTF-8.");
  }
}

export function bearerToken(request: IncomingMessage): string | undefined {
  return /^Bearer +(\S+) *$/i.exec(request.headers.authorization ?? "")?.[1];
}

/** Compares in constant time. */
export function sameSecret(a: string, b: string): boolean {
  const hash = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(hash(a), hash(b));
}

export function sendJson(response: ServerResponse, status: number, value: unknown): void {
  const body = Buffer.from(writeJson(value));
  response.writeHead(status, {
    "content-type": "application/json; charset=utf-8",
    "content-length": body.length,
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
  });
  response.end(body);
}

export function sendError(response: ServerResponse, { code, message, details }: SaysoError): void {
  if (response.headersSent) return void response.destroy();
  if (code === "too_fast") response.setHeader("retry-after", String(details.retryAfter ?? 1));
  sendJson(response, ERROR_STATUS[code], { error: { ...details, code, message } });
}

export function isLoopback(host: string): boolean {
  return host === "localhost" || host === "::1" || /^127(\.\d+){3}$/.test(host);
}

/** Returns an address at which this machine reaches the server. */
export function listen(server: Server, port: number, host: string): Promise<string> {
  const advice: Record<string, string> = {
    EADDRINUSE: `Port ${port} is taken. Stop what uses it, or choose another with --port ${port + 1} (after npm, write -- --port ${port + 1}).`,
    EACCES: `Port ${port} needs rights that this user lacks. Choose one above 1023 with --port.`,
  };
  // Longer than clients keep an idle connection, so that none sends on one that is being closed.
  server.keepAliveTimeout = 120_000;
  return new Promise((resolve, reject) => {
    server.once("error", ({ code = "" }: NodeJS.ErrnoException) =>
      reject(new Error(advice[code] ?? `Cannot listen on ${host} (${code}). Give --host an address of this machine.`)),
    );
    // A burst of agents must not overflow the default backlog of 511.
    server.listen({ port, host, backlog: 4096 }, () => {
      const name = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;
      resolve(`http://${name}:${(server.address() as AddressInfo).port}`);
    });
  });
}
