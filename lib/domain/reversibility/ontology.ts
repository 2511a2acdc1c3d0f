import type { Json } from "../json";

/** What a statement is about: a tool, or with `words` one command of any shell line. */
export interface Subject {
  /** The tool's name, or the command as written. */
  name: string;
  words?: string[];
}

export type Term =
  | { kind: "literal"; value: Json }
  | { kind: "args" | "result" | "fact"; path: string[] }
  | { kind: "now"; offsetMs: number };

export type Comparison = "=" | "!=" | "<" | "<=" | ">" | ">=" | "in";

export type Bound =
  | { kind: "constant"; holds: boolean }
  | { kind: "not"; inner: Bound }
  | { kind: "and" | "or"; parts: Bound[] }
  | { kind: "compare"; operator: Comparison; left: Term; right: Term };

export type StakeFactor = number | { count: boolean; path: string[] };

/** One way to undo a subject. */
export interface UndoEdge {
  tier: "T1" | "T2" | "T3";
  undoer: Subject;
  /** `entity.slot`; T2 names none. */
  slot: string | null;
  lossClass: string | null;
  weight: number;
  bound: { test: Bound; source: string } | null;
}

export interface Permanence {
  tier: "T4" | "T5";
  /** The slot that is consumed, or the sink that is reached. */
  target: string;
}

export interface UndoArgument {
  name: string;
  value: Term;
}

/** All that the ontology says about one subject. */
export interface Annotation {
  subject: Subject;
  /** The first line that names it. */
  line: number;
  readOnly: boolean;
  edges: UndoEdge[];
  permanent: Permanence | null;
  stake: StakeFactor[] | null;
  /** By the name of the undoer. */
  undoArguments: Map<string, UndoArgument[]>;
  /** Entities whose slots its outcome holds. */
  observes: string[];
}

export interface Ontology {
  /** The slots of each entity. */
  entities: Map<string, Set<string>>;
  /** The argument that says which one of an entity a call is about. */
  keys: Map<string, string>;
  lossClasses: Map<string, number>;
  sinks: Set<string>;
  tools: Map<string, Annotation>;
  /** By program. */
  commands: Map<string, Annotation[]>;
}

export class OntologyError extends Error {
  constructor(
    message: string,
    readonly line: number,
    readonly column: number,
  ) {
    super(message);
    this.name = "OntologyError";
  }
}

/** A stake or an `observes` alone does not say whether a call can be undone. */
export function statesTier(annotation: Annotation): boolean {
  return annotation.readOnly || annotation.permanent !== null || annotation.edges.length > 0;
}

/** An MCP host calls a server's `send` `mcp__server__send`, and one pack should fit both names. */
export function annotationOf(ontology: Ontology, tool: string): Annotation | undefined {
  return ontology.tools.get(tool) ?? ontology.tools.get(tool.slice(mcpPrefixOf(tool).length));
}

export function mcpPrefixOf(tool: string): string {
  return /^mcp__.+?__/.exec(tool)?.[0] ?? "";
}
