import { SaysoError } from "@/lib/contract/errors";
import type { SeenTool } from "@/lib/contract/ontology";
import { isJsonObject } from "@/lib/domain/json";
import { type Draft, draftTools } from "@/lib/domain/reversibility/draft";
import { readToolList, ToolListError } from "@/lib/domain/reversibility/tool-list";
import { maskArgs } from "@/lib/domain/secrets";
import { callOf, type StoredContext } from "../actions/action-row";
import { type Actor, authorize } from "../actor";
import type { Store } from "../app";
import { personaScope } from "../runs/run-scope";

const MAX_TOOLS = 1_000;
const SAMPLE_CHARACTERS = 4_000;

/** Every tool that the service's agents have called, the most used first, each with a draft to confirm. */
export async function listSeenTools({ db }: Store, actor: Actor, service: string): Promise<{ items: SeenTool[] }> {
  authorize(actor, "administer", { service });
  const groups = await db.action.groupBy({
    by: ["tool"],
    where: { service, ...personaScope(actor) },
    _count: { tool: true },
    _max: { seq: true },
    orderBy: [{ _count: { tool: "desc" } }, { tool: "asc" }],
    take: MAX_TOOLS,
  });
  const lastCalls = await db.action.findMany({
    where: { seq: { in: groups.flatMap((group) => group._max.seq ?? []) } },
    select: { tool: true, args: true, context: true, createdAt: true },
  });
  const drafts = draftTools(
    lastCalls.map((row) => {
      const { description, schema } = JSON.parse(row.context) as StoredContext;
      const declared = isJsonObject(schema?.properties) ? schema.properties : {};
      return { tool: row.tool, description, schema: { properties: { ...callOf(row).args, ...declared } } };
    }),
  );
  const items = groups.flatMap(({ tool, _count }) => {
    const at = lastCalls.findIndex((row) => row.tool === tool);
    const [last, draft] = [lastCalls[at], drafts[at]];
    if (!last || !draft) return [];
    const sample = last.args.length > SAMPLE_CHARACTERS ? "{}" : JSON.stringify(maskArgs(callOf(last).args), null, 2);
    return { tool, calls: _count.tool, lastAt: last.createdAt.toISOString(), sample, draft };
  });
  return { items };
}

/** Drafts from an MCP tool list or an OpenAPI file. Nothing is saved. */
export async function draftFromDocument(actor: Actor, document: string): Promise<{ items: Draft[] }> {
  authorize(actor, "administer");
  try {
    return { items: draftTools(readToolList(document)) };
  } catch (error) {
    throw error instanceof ToolListError ? new SaysoError("invalid", error.message, { field: "document" }) : error;
  }
}
