import { textOf } from "@/lib/client/adapters/model-call";
import { editNotice } from "@/lib/client/messages";
import type { Grant } from "@/lib/client/sayso";
import { readJson, writeJson } from "@/lib/contract/exact-json";
import { isJsonObject, type Json, type JsonObject } from "@/lib/domain/json";
import type { Gate } from "./gate";
import { ToolList } from "./tool-list";
import type { Upstream } from "./upstream";

const [PARSE_ERROR, INVALID_REQUEST, INVALID_PARAMS, INTERNAL_ERROR] = [-32700, -32600, -32602, -32603];
const UNKNOWN_EFFECT = "It may have taken effect.";

export interface ProxyParts {
  gate: Gate;
  upstream: Upstream;
  toClient(line: string): void;
  task(): string | undefined;
}

/** Some servers match keys whatever their case, and would read another call than the one that was checked. */
function hasLookalike(object: JsonObject, names: string[]): boolean {
  return Object.keys(object).some((key) => !names.includes(key) && names.includes(key.toUpperCase().toLowerCase()));
}

function parseMessage(line: string): JsonObject {
  try {
    const message: unknown = JSON.parse(line);
    return isJsonObject(message) ? message : {};
  } catch {
    return {};
  }
}

const errorLine = (id: Json, code: number, message: string): string =>
  JSON.stringify({ jsonrpc: "2.0", id, error: { code, message } });

/** Passes every message on as it is, except that a `tools/call` needs a grant. Requests are keyed by their id's JSON. */
export class McpProxy {
  private readonly tools = new ToolList((id, line) => this.forward(id, line));
  private readonly held = new Map<string, { cancel: AbortController; done: Promise<void> }>();
  private readonly running = new Map<string, Grant>();

  constructor(private readonly parts: ProxyParts) {}

  fromClient(line: string): void {
    const refusal = this.accept(line);
    if (refusal) this.parts.toClient(refusal);
  }

  fromServer(line: string): void {
    const matters = this.tools.isListing || this.running.size > 0 || line.includes("list_changed");
    const message = matters ? parseMessage(line) : {};
    if (message.method === "notifications/tools/list_changed") this.tools.forget();
    // The server numbers its own requests, so only a reply's id is the client's.
    const key = message.method === undefined ? JSON.stringify(message.id) : "";
    const result = isJsonObject(message.result) ? message.result : undefined;
    if (this.tools.take(key, result)) return;
    const grant = this.running.get(key);
    const notice = grant && editNotice(grant.action);
    const content = Array.isArray(result?.content) ? result.content : [];
    this.parts.toClient(
      notice && result
        ? JSON.stringify({ ...message, result: { ...result, content: [{ type: "text", text: notice }, ...content] } })
        : line,
    );
    const ok = result !== undefined && result.isError !== true;
    if (grant) this.settle(key, ok, textOf(content) || (result?.structuredContent ?? message.error));
  }

  /** Nothing that is still held will run. */
  async cancelHeld(): Promise<void> {
    for (const { cancel } of this.held.values()) cancel.abort();
    await this.cancellations();
  }

  /** For when the server has gone. */
  abandonRunning(): void {
    for (const key of this.running.keys()) this.settle(key, false, `The server ended first. ${UNKNOWN_EFFECT}`);
  }

  /** The error to answer with, if the message cannot be taken. */
  private accept(line: string): string | undefined {
    let message: Json;
    try {
      message = readJson(line, { argsKey: "arguments", nesting: 200 });
    } catch (error) {
      return errorLine(parseMessage(line).id ?? null, PARSE_ERROR, (error as Error).message);
    }
    if (!isJsonObject(message) || hasLookalike(message, ["method", "params"]))
      return errorLine(null, INVALID_REQUEST, "Send one JSON-RPC message a line, and no batch.");
    const params = isJsonObject(message.params) ? message.params : {};
    if (message.method === "tools/call") return this.hold(line, message, params);
    if (message.method === "tools/list") this.tools.overhear(JSON.stringify(message.id));
    const cancelled = message.method === "notifications/cancelled" ? JSON.stringify(params.requestId) : "";
    this.settle(cancelled, false, `The client cancelled the call while it ran. ${UNKNOWN_EFFECT}`);
    const held = this.held.get(cancelled);
    if (held) held.cancel.abort();
    else this.forward(message.method === undefined ? undefined : message.id, line);
    return undefined;
  }

  private hold(line: string, message: JsonObject, params: JsonObject): string | undefined {
    const { id = null } = message;
    const [tool, args, key] = [params.name, params.arguments ?? {}, JSON.stringify(id)];
    if (id === null || this.held.has(key) || this.running.has(key))
      return errorLine(id, INVALID_REQUEST, "A tools/call needs an id of its own.");
    if (typeof tool !== "string" || !isJsonObject(args) || hasLookalike(params, ["name", "arguments"]))
      return errorLine(id, INVALID_PARAMS, "A tools/call needs a name, and arguments that are an object.");
    const meta = isJsonObject(params._meta) ? params._meta : {};
    const task = typeof meta["sayso/task"] === "string" ? meta["sayso/task"] : this.parts.task();
    const cancel = new AbortController();
    const decide = async (): Promise<void> => {
      // A retry may come on the heels of its cancellation, and must find the Ask that this leaves.
      const [specification] = await Promise.all([this.tools.specification(tool, meta), this.cancellations()]);
      const grant = await this.parts.gate.admit({ tool, args, task, ...specification }, cancel.signal);
      this.held.delete(key);
      if (typeof grant !== "string") {
        this.running.set(key, grant);
        const { decision, args: approved } = grant.action;
        this.forward(
          id,
          decision?.edited ? writeJson({ ...message, params: { ...params, arguments: approved } }) : line,
        );
      } else if (!cancel.signal.aborted) {
        const result = { content: [{ type: "text", text: grant }], isError: true };
        this.parts.toClient(JSON.stringify({ jsonrpc: "2.0", id, result }));
      }
    };
    this.held.set(key, { cancel, done: decide() });
    return undefined;
  }

  private cancellations(): Promise<unknown> {
    return Promise.all([...this.held.values()].filter(({ cancel }) => cancel.signal.aborted).map(({ done }) => done));
  }

  private settle(key: string, ok: boolean, result: unknown): void {
    const grant = this.running.get(key);
    if (grant && this.running.delete(key)) this.parts.gate.report(grant, ok, result);
  }

  private forward(id: Json | undefined, line: string): void {
    // In JSON a raw line break is only white space, but a server would take what follows it for a new message.
    this.parts.upstream.send(line.replace(/[\r\n]/g, " ")).catch((error: Error) => {
      if (id !== undefined) this.fromServer(errorLine(id, INTERNAL_ERROR, `The MCP server failed: ${error.message}`));
    });
  }
}
