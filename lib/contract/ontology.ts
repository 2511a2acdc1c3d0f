import { z } from "zod";
import { POLICIES } from "@/lib/domain/routing";
import { label, optional } from "./fields";

const MAX_TOOL_LIST = 4_000_000;

export const ontologyChange = z.object({ source: z.string(), version: optional(z.int()) });
export type OntologyChange = z.output<typeof ontologyChange>;

/** `version` is the service's. */
export const storedOntology = z.object({ service: z.string(), version: z.int(), source: z.string() });
export type StoredOntology = z.output<typeof storedOntology>;

export const draft = z.object({
  tool: z.string(),
  effect: z.enum(["read", "write", "delete", "send", "grant", "varies"]),
  declarations: z.array(z.string()),
  statements: z.array(z.string()),
});

export const seenTool = z.object({
  tool: z.string(),
  calls: z.int(),
  lastAt: z.string(),
  /** The last call's arguments, with secrets masked, to try it again. */
  sample: z.string(),
  draft,
});
export type SeenTool = z.output<typeof seenTool>;
export const seenTools = z.object({ items: z.array(seenTool) });

/** The text of an MCP tool list or an OpenAPI file, as JSON or YAML. */
export const draftRequest = z.object({ document: z.string().max(MAX_TOOL_LIST) });
export const draftList = z.object({ items: z.array(draft) });

export const pack = z.object({
  name: z.string(),
  title: z.string(),
  summary: z.string(),
  policy: z.enum(POLICIES),
  budget: z.object({ run: z.number(), day: z.number() }),
  source: z.string(),
});
export type Pack = z.output<typeof pack>;
export const packList = z.object({ items: z.array(pack) });

export const packChoice = z.object({ pack: label, version: optional(z.int()) });
export type PackChoice = z.output<typeof packChoice>;
