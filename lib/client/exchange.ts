import { setMaxListeners } from "node:events";
import { request as httpRequest } from "node:http";

export interface Exchange {
  method: string;
  headers: Record<string, string>;
  body?: string;
  seconds: number;
  signal?: AbortSignal;
}

/** One HTTP request, which follows no redirect. Not fetch: loading that takes a hook longer than all its other work. */
export async function exchange(
  url: string,
  { body, seconds, ...options }: Exchange,
): Promise<{ status: number; text: string }> {
  const request = url.startsWith("https:") ? (await import("node:https")).request : httpRequest;
  // Parallel calls share a signal, and Node would warn of a leak from the eleventh on.
  if (options.signal) setMaxListeners(0, options.signal);
  let timer: NodeJS.Timeout | undefined;
  return new Promise<{ status: number; text: string }>((resolve, reject) => {
    const sent = request(url, options, (response) => {
      let text = "";
      response.setEncoding("utf8").on("data", (chunk: string) => {
        text += chunk;
      });
      response.on("end", () => resolve({ status: response.statusCode ?? 0, text })).on("error", reject);
    });
    timer = setTimeout(
      () => sent.destroy(Object.assign(new Error("timed out"), { code: "ETIMEDOUT" })),
      seconds * 1000,
    );
    sent.on("error", reject).end(body);
  }).finally(() => clearTimeout(timer));
}
