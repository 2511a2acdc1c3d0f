import type { JsonObject } from "./json";

export interface ToolCall {
  tool: string;
  args: JsonObject;
}

/** A call that ran, with what it returned. */
export interface Step extends ToolCall {
  observation: string;
}

/** A proposed call, with its tool's specification where the agent gave one. */
export interface ProposedCall extends ToolCall {
  description?: string;
  schema?: JsonObject;
}

/** What the guard reads. `task` is empty where there is none. */
export interface Snapshot {
  service: string;
  task: string;
  memory: string[];
  history: Step[];
  action: ProposedCall;
}
