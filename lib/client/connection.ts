import { setTimeout as sleep } from "node:timers/promises";
import type { Action } from "@/lib/contract/actions";
import { readJson, writeJson } from "@/lib/contract/exact-json";
import { LIMITS } from "@/lib/contract/limits";
import { isJsonObject, type Json } from "@/lib/domain/json";
import { STATUSES } from "@/lib/domain/status";
import { RequestError } from "./errors";
import { exchange } from "./exchange";

export interface ConnectionOptions {
  /** By default SAYSO_URL, or else http://127.0.0.1:3000. */
  url?: string;
  /** By default SAYSO_KEY. */
  key?: string;
  /** How long one try may take, beyond any time that it asks the server to wait. By default SAYSO_TIMEOUT, or 30 s. */
  timeoutSeconds?: number;
  /** Further tries after an outage or a 429. Every request is safe to repeat. By default SAYSO_RETRIES, or 4. */
  retries?: number;
}

export interface RequestOptions {
  body?: unknown;
  headers?: Record<string, string>;
  waitSeconds?: number;
  signal?: AbortSignal;
}

function setting(name: string, fallback: number): number {
  const value = Number(process.env[name] || fallback);
  if (value >= 0) return value;
  throw new Error(`${name} must be a number, and is ${process.env[name]}.`);
}

export function isPassing(error: unknown): boolean {
  return error instanceof RequestError && (error.status === 0 || error.status === 429 || error.status >= 500);
}

/** A whole number that a double cannot hold reaches the tool as a bigint. */
function exactNumber(digits: string): bigint | number {
  return /^-?\d+$/.test(digits) ? BigInt(digits) : Number(digits);
}

function parseReply(status: number, text: string): Json {
  let reply: Json = null;
  try {
    reply = readJson(text, { nesting: LIMITS.nesting * 2, unsafeNumber: exactNumber });
  } catch {
    if (status === 200)
      throw new RequestError("The reply is not JSON. Is SAYSO_URL Sayso's address?", status, "malformed");
  }
  if (status === 200) return reply;
  const error = isJsonObject(reply) && isJsonObject(reply.error) ? reply.error : {};
  throw new RequestError(
    String(error.message ?? `The server answered with status ${status}.`),
    status,
    String(error.code ?? "malformed"),
  );
}

/** Requests to one server's `/api/v1`, with time-outs and retries. */
export class Connection {
  readonly url: string;

  constructor(private readonly options: ConnectionOptions = {}) {
    this.url = (options.url || process.env.SAYSO_URL || "http://127.0.0.1:3000").replace(/\/+$/, "");
  }

  async request(method: "GET" | "POST", path: string, options: RequestOptions = {}): Promise<Json> {
    for (let tries = 0; ; tries++) {
      try {
        return await this.send(method, path, options);
      } catch (error) {
        if (!isPassing(error) || tries >= (this.options.retries ?? setting("SAYSO_RETRIES", 4))) throw error;
        await sleep(250 * 2 ** tries, undefined, { signal: options.signal });
      }
    }
  }

  /** A request whose reply must be an action, and the one named if `id` is given. */
  async action(method: "GET" | "POST", path: string, options: RequestOptions & { id?: string } = {}): Promise<Action> {
    const reply = await this.request(method, path, options);
    const sound =
      isJsonObject(reply) &&
      typeof reply.id === "string" &&
      reply.id === (options.id ?? reply.id) &&
      isJsonObject(reply.args) &&
      STATUSES.some((status) => status === reply.status);
    if (!sound) throw new RequestError("The reply is not the action that was asked for.", 200, "malformed");
    return reply as unknown as Action;
  }

  private async send(
    method: string,
    path: string,
    { body, headers, waitSeconds = 0, signal }: RequestOptions,
  ): Promise<Json> {
    const key = (this.options.key ?? process.env.SAYSO_KEY)?.trim();
    if (!key)
      throw new RequestError(
        "There is no key. Set SAYSO_KEY; `sayso key create NAME --role agent` makes one.",
        401,
        "unauthenticated",
      );
    const seconds = (this.options.timeoutSeconds ?? setting("SAYSO_TIMEOUT", 30)) + waitSeconds;
    const { status, text } = await exchange(`${this.url}/api/v1${path}`, {
      method,
      headers: { ...headers, authorization: `Bearer ${key}`, "content-type": "application/json" },
      body: body === undefined ? undefined : writeJson(body),
      seconds,
      signal,
    }).catch(({ code }: NodeJS.ErrnoException) => {
      signal?.throwIfAborted();
      throw new RequestError(
        code === "ETIMEDOUT"
          ? `Sayso at ${this.url} did not answer in time.`
          : `Sayso cannot be reached at ${this.url} (${code}).`,
      );
    });
    return parseReply(status, text);
  }
}
