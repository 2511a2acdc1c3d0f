/** The scopes that "remember" can offer, and what a reviewer reads for each. */
export const SCOPE_LABELS = {
  exact: "This action only",
  smaller: "The same target, up to this amount",
  alike: "The same, whatever its wording or secret",
  commands: "Each of its commands",
  family: "This command with other arguments",
  nearby: "The same folder or domain",
  seen: "Targets that the run looked up",
  anyone: "Any target, up to this amount",
  target: "Anything on this target",
  larger: "This amount or more",
  tool: "Always ask about this tool",
} as const;
export type ScopeName = keyof typeof SCOPE_LABELS;

export const SCOPE_NAMES = Object.keys(SCOPE_LABELS) as ScopeName[];
