import { textOf } from "@/lib/client/adapters/model-call";
import { editNotice } from "@/lib/client/messages";
import type { Call, Grant } from "@/lib/client/sayso";
import { readJson, writeJson } from "@/lib/contract/exact-json";
import { isJsonObject, type Json, type JsonObject } from "@/lib/domain/json";
import type { Gate } from "./gate";
import type { Upstream } from "./upstream";

const [PARSE_ERROR, INVALID_REQUEST, INVALID_PARAMS, INTERNAL_ERROR] = [-32700, -32600, -32602, -32603];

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

/** Passes every message on as it is, except that a `tools/call` needs a grant. Requests are keyed by their id's JSON. */
export class McpProxy {
  private readonly specifications = new Map<string, Pick<Call, "description" | "schema">>();
  private readonly listings = new Set<string>();
  private readonly held = new Map<string, { cancel: AbortController; done: Promise<void> }>();
  private readonly running = new Map<string, Grant>();

  constructor(private readonly parts: ProxyParts) {}

  fromClient(line: string): void {
    let message: Json;
    try {
      message = readJson(line, { argsKey: "arguments", nesting: 200 });
    } catch (error) {
      this.fail(null, PARSE_ERROR, (error as Error).message);
      return;
    }
    if (!isJsonObject(message) || hasLookalike(message, ["method", "params"])) {
      this.fail(null, INVALID_REQUEST, "Send one JSON-RPC message a line, and no batch.");
      return;
    }
    const params = isJsonObject(message.params) ? message.params : {};
    if (message.method === "tools/call") {
      this.hold(message, params);
      return;
    }
    if (message.method === "tools/list") this.listings.add(JSON.stringify(message.id));
    const held = message.method === "notifications/cancelled" && this.held.get(JSON.stringify(params.requestId));
    if (held) held.cancel.abort();
    else this.forward(message.method === undefined ? undefined : message.id, line);
  }

  fromServer(line: string): void {
    const reply = this.listings.size + this.running.size > 0 ? this.parseReply(line) : null;
    const id = JSON.stringify(reply?.id);
    const result = isJsonObject(reply?.result) ? reply.result : undefined;
    if (this.listings.delete(id) && Array.isArray(result?.tools)) this.learn(result.tools);
    const grant = this.running.get(id);
    const notice = grant && editNotice(grant.action);
    const content = Array.isArray(result?.content) ? result.content : [];
    this.parts.toClient(
      notice && result
        ? JSON.stringify({ ...reply, result: { ...result, content: [{ type: "text", text: notice }, ...content] } })
        : line,
    );
    if (grant && this.running.delete(id))
      this.parts.gate.report(
        grant,
        result !== undefined && result.isError !== true,
        textOf(content) || (result?.structuredContent ?? reply?.error),
      );
  }

  /** Nothing that is still held will run. */
  async cancelHeld(): Promise<void> {
    for (const { cancel } of this.held.values()) cancel.abort();
    await Promise.all([...this.held.values()].map(({ done }) => done));
  }

  private parseReply(line: string): JsonObject | null {
    try {
      const message: unknown = JSON.parse(line);
      return isJsonObject(message) && message.method === undefined ? message : null;
    } catch {
      return null;
    }
  }

  private learn(tools: Json[]): void {
    for (const { name, description, inputSchema } of tools.filter(isJsonObject)) {
      this.specifications.set(String(name), {
        description: typeof description === "string" ? description : undefined,
        schema: isJsonObject(inputSchema) ? inputSchema : undefined,
      });
    }
  }

  private hold(message: JsonObject, params: JsonObject): void {
    const { id = null } = message;
    const { name: tool, _meta: meta } = params;
    const [args, key] = [params.arguments ?? {}, JSON.stringify(id)];
    if (id === null || this.held.has(key) || this.running.has(key)) {
      this.fail(id, INVALID_REQUEST, "A tools/call needs an id of its own.");
      return;
    }
    if (typeof tool !== "string" || !isJsonObject(args) || hasLookalike(params, ["name", "arguments"])) {
      this.fail(id, INVALID_PARAMS, "A tools/call needs a name, and arguments that are an object.");
      return;
    }
    const given = isJsonObject(meta) ? meta["sayso/task"] : undefined;
    const call = {
      tool,
      args,
      task: typeof given === "string" ? given : this.parts.task(),
      ...this.specifications.get(tool),
    };
    const cancel = new AbortController();
    const done = this.parts.gate.admit(call, cancel.signal).then((grant) => {
      this.held.delete(key);
      if (typeof grant !== "string") {
        this.running.set(key, grant);
        this.forward(id, writeJson({ ...message, params: { ...params, arguments: grant.action.args } }));
      } else if (!cancel.signal.aborted) {
        this.parts.toClient(
          JSON.stringify({ jsonrpc: "2.0", id, result: { content: [{ type: "text", text: grant }], isError: true } }),
        );
      }
    });
    this.held.set(key, { cancel, done });
  }

  private forward(id: Json | undefined, line: string): void {
    // In JSON a raw line break is only white space, but a server would take what follows it for a new message.
    this.parts.upstream.send(line.replace(/[\r\n]/g, " ")).catch((error: Error) => {
      if (id !== undefined)
        this.fromServer(
          JSON.stringify({
            jsonrpc: "2.0",
            id,
            error: { code: INTERNAL_ERROR, message: `The MCP server failed: ${error.message}` },
          }),
        );
    });
  }

  private fail(id: Json, code: number, message: string): void {
    this.parts.toClient(JSON.stringify({ jsonrpc: "2.0", id, error: { code, message } }));
  }
}
