import { Agent, request as httpRequest, type IncomingHttpHeaders } from "node:http";
import { request as httpsRequest, Agent as SecureAgent } from "node:https";
import { readBody } from "./transport";

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

const REPLY_BYTES = 32 * 1024 * 1024;
const POOL = { keepAlive: true, timeout: 60_000 };
const [plain, secure] = [new Agent(POOL), new SecureAgent(POOL)];

/**
 * A POST, or without a body a GET, on a kept connection. It follows no redirect. Aborting closes the connection,
 * which tells the other side to drop the work.
 */
export function exchange(url: string, token: string | undefined, signal: AbortSignal, body?: object): Promise<Reply> {
  const payload = body && JSON.stringify(body);
  const [send, agent] = /^https:/i.test(url) ? [httpsRequest, secure] : [httpRequest, plain];
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const attempt = (): Promise<Reply> =>
    new Promise((resolve, reject) => {
      let answered = false;
      const request = send(url, { method: payload ? "POST" : "GET", agent, headers, signal }, (response) => {
        answered = true;
        readBody(response, REPLY_BYTES).then(
          (bytes) => resolve({ status: response.statusCode ?? 0, headers: response.headers, text: bytes.toString() }),
          (error) => {
            request.destroy();
            reject(error);
          },
        );
      });
      request.on("error", (error: NodeJS.ErrnoException) => {
        // The other side may close an idle connection just as it is used again.
        const stale = request.reusedSocket && !answered && (error.code === "ECONNRESET" || error.code === "EPIPE");
        if (stale) resolve(attempt());
        else reject(error);
      });
      request.end(payload);
    });
  return attempt();
}

/** Unlike `AbortSignal.timeout`, it leaves no timer behind once the work is done. */
export async function within<T>(seconds: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), seconds * 1000);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
  }
}

/** Undefined if the text is not JSON. */
export function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
