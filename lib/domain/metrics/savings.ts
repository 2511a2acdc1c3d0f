import { groupBy } from "./group-by";

export interface ToolUse {
  persona: string;
  service: string;
  tool: string;
}

export interface AskCounts {
  asks: number;
  repeats: number;
  /** Approved as proposed. */
  accepted: number;
  /** Edited, denied or answered. */
  corrected: number;
}

/** The Asks of one persona about one tool, for one cause. */
export interface Source extends ToolUse, AskCounts {
  cause: string;
}

export interface ProposedRule extends ToolUse {
  reach: { approved: number };
}

/** A change, and the most Asks of the period that it could have saved. */
export type Saving<Rule> = { saves: number; service: string } & (
  | { kind: "rule"; rule: Rule; persona: string; tool: string }
  | { kind: "undo"; tool: string }
  | { kind: "tau" | "budget" | "guard" }
);

/** The causes that an allow rule lifts. */
const DOUBTS = ["below_tau", "refuse_ceiling", "prefix_risk", "no_undo"];
const SETTINGS: Record<string, "undo" | "tau" | "budget" | "guard"> = {
  no_undo: "undo",
  below_tau: "tau",
  over_budget: "budget",
  over_loss_limit: "budget",
  guard_failed: "guard",
};

export const keyOfUse = ({ persona, service, tool }: ToolUse): string => JSON.stringify([persona, service, tool]);

function add(sources: Source[]): AskCounts {
  const sum = (name: keyof AskCounts): number => sources.reduce((total, source) => total + source[name], 0);
  return { asks: sum("asks"), repeats: sum("repeats"), accepted: sum("accepted"), corrected: sum("corrected") };
}

/** The tools whose Asks repeat, most repeats first. */
export function repeatSources(sources: Source[]): (ToolUse & AskCounts)[] {
  return [...groupBy(sources, keyOfUse).values()]
    .map((group) => ({ persona: group[0].persona, service: group[0].service, tool: group[0].tool, ...add(group) }))
    .filter(({ repeats }) => repeats > 0)
    .sort((a, b) => b.repeats - a.repeats);
}

/**
 * The changes that would save the most Asks, best first, with no Ask counted twice. `rules` come best first. A setting
 * has no bounds as a rule has, so it is only credited with tools on which no reviewer ever had to step in.
 */
export function rankSavings<Rule extends ProposedRule>(sources: Source[], rules: Rule[]): Saving<Rule>[] {
  const savings: Saving<Rule>[] = [];
  const forSettings: Source[] = [];
  for (const [key, group] of groupBy(sources, keyOfUse)) {
    const rule = rules.find((each) => keyOfUse(each) === key);
    const lifted = rule ? group.filter(({ cause }) => DOUBTS.includes(cause)) : [];
    if (rule) {
      const { persona, service, tool } = rule;
      savings.push({
        kind: "rule",
        rule,
        persona,
        service,
        tool,
        saves: Math.min(rule.reach.approved, add(lifted).accepted),
      });
    }
    const trusted = add(group).corrected === 0;
    forSettings.push(...group.filter((each) => !lifted.includes(each) && (trusted || each.cause === "guard_failed")));
  }
  const settingOf = ({ cause, service, tool }: Source): string =>
    JSON.stringify([SETTINGS[cause], service, cause === "no_undo" && tool]);
  for (const group of groupBy(forSettings, settingOf).values()) {
    const [{ cause, service, tool }] = group;
    const [kind, saves] = [SETTINGS[cause], add(group).accepted];
    if (kind) savings.push(kind === "undo" ? { kind, service, tool, saves } : { kind, service, saves });
  }
  return savings.filter(({ saves }) => saves > 0).sort((a, b) => b.saves - a.saves);
}
