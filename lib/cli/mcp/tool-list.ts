import { randomUUID } from "node:crypto";
import type { Call } from "@/lib/client/sayso";
import { isJsonObject, type Json, type JsonObject } from "@/lib/domain/json";

const LIST_MS = 2_000;
const MAX_PAGES = 100;

type Specification = Pick<Call, "description" | "schema">;

/** The server's tool specifications: those that the client listed, and the rest by asking for them. */
export class ToolList {
  private readonly known = new Map<string, Specification>();
  /** The listings under way, by their id's JSON. The proxy's own have a receiver. */
  private readonly listings = new Map<string, ((result?: JsonObject) => void) | null>();
  private fetched: Promise<void> | undefined;

  constructor(private readonly send: (id: Json, line: string) => void) {}

  get isListing(): boolean {
    return this.listings.size > 0;
  }

  overhear(key: string): void {
    this.listings.set(key, null);
  }

  /** Learns from a reply, if it is to a listing. True if the proxy itself asked, so that the client must not get it. */
  take(key: string, result: JsonObject | undefined): boolean {
    const receiver = this.listings.get(key);
    if (!this.listings.delete(key)) return false;
    const tools = Array.isArray(result?.tools) ? result.tools : [];
    for (const { name, description, inputSchema } of tools.filter(isJsonObject)) {
      this.known.set(String(name), {
        description: typeof description === "string" ? description : undefined,
        schema: isJsonObject(inputSchema) ? inputSchema : undefined,
      });
    }
    receiver?.(result);
    return Boolean(receiver);
  }

  forget(): void {
    this.known.clear();
    this.fetched = undefined;
  }

  /** `meta` is the call's own: without a session, it is how a server learns the protocol's version. */
  async specification(tool: string, { progressToken: _, ...meta }: JsonObject): Promise<Specification> {
    if (!this.known.has(tool)) {
      this.fetched ??= this.fetch(meta);
      await Promise.race([this.fetched, new Promise((resolve) => setTimeout(resolve, LIST_MS).unref())]);
    }
    return this.known.get(tool) ?? {};
  }

  private async fetch(_meta: JsonObject): Promise<void> {
    let cursor: Json | undefined;
    for (let page = 0; page === 0 || (cursor && page < MAX_PAGES); page++) {
      const id = `sayso-${randomUUID()}`;
      const result = await new Promise<JsonObject | undefined>((resolve) => {
        this.listings.set(JSON.stringify(id), resolve);
        this.send(id, JSON.stringify({ jsonrpc: "2.0", id, method: "tools/list", params: { cursor, _meta } }));
      });
      cursor = result?.nextCursor;
    }
  }
}
