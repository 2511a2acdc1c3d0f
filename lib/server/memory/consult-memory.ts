import { allowedBy, restricts } from "@/lib/domain/memory/match";
import type { Subject } from "@/lib/domain/memory/rule";
import { targetFinder } from "@/lib/domain/memory/targets";
import type { MemoryFacts, MemoryMatch } from "@/lib/domain/routing";
import type { Snapshot } from "@/lib/domain/snapshot";
import { shorten } from "@/lib/domain/wording";
import type { Tx } from "../db/client";
import type { HeldPersona, HeldRule } from "./load-persona";
import { factsOf, type ItemRow } from "./stored-item";
import { subjectOf } from "./subject";

export interface MemoryQuery {
  snapshot: Snapshot;
  digest: string;
  mutates: boolean;
  now: Date;
}

export type Denial = Pick<ItemRow, "id" | "digest" | "tool" | "owner" | "note" | "body"> & { actionId: string };

const USE_SHARDS = 16;

const withNote = (text: string, note: string | null): string => (note ? `${text} Note: ${note}` : text);

function ruleMatch(rules: HeldRule[], ending = ""): MemoryMatch | undefined {
  const text = rules.map(({ owner, text, note }) => withNote(`Rule by ${owner}: ${text}.${ending}`, note)).join(" ");
  return rules[0] && { text, memoryId: rules[0].id };
}

/** What a persona's rules say of a call. A refuse rule that may or may not hold asks. */
export function applyRules(rules: HeldRule[], subject: Subject): MemoryFacts {
  const holding = rules
    .filter(({ effect }) => effect !== "allow")
    .map((rule) => ({ rule, verdict: restricts(rule, subject) }));
  const first = (verdict: string, effect?: string): HeldRule[] =>
    holding
      .filter((each) => each.verdict === verdict && (effect ?? each.rule.effect) === each.rule.effect)
      .slice(0, 1)
      .map(({ rule }) => rule);
  return {
    refuseRule: ruleMatch(first("yes", "refuse")),
    askRule: ruleMatch(first("yes", "ask")) ?? ruleMatch(first("unsure"), " This action may fall under it."),
    allowRule: ruleMatch(allowedBy(rules, subject)),
  };
}

function applyDenials(denials: Denial[], { snapshot, digest, mutates }: MemoryQuery): MemoryFacts {
  const match = ({ id, actionId, note }: Denial, text: string): MemoryMatch => ({
    text: withNote(text, note),
    memoryId: id,
    actionId,
  });
  const same = denials.find((denial) => denial.digest === digest);
  if (same) return { deniedBefore: match(same, `${same.owner} denied this very action earlier in the run.`) };
  if (!mutates || denials.length === 0) return {};
  const touched = targetFinder(snapshot.action);
  for (const denial of denials) {
    const targets = factsOf(denial)?.targets;
    const found = targets && touched(targets);
    if (targets && found === undefined) continue;
    const target = found === undefined ? "a target that cannot be read" : shorten(JSON.stringify(found), 120);
    const text = `Earlier in this run, ${denial.owner} denied ${denial.tool} on ${target}, which this action also names.`;
    return { deniedTarget: match(denial, text) };
  }
  return {};
}

/** The rules and denials that bear on an action. */
export function consultMemory(persona: HeldPersona, denials: Denial[], query: MemoryQuery): MemoryFacts {
  const { snapshot, digest, now } = query;
  const subject = subjectOf(snapshot, snapshot.action.args, digest);
  return { ...applyRules(persona.rulesFor(subject, now), subject), ...applyDenials(denials, query) };
}

/** Counts a use of the item that prevailed. It comes last in its transaction, so its lock is held only to the commit. */
export async function countUses(tx: Tx, facts: MemoryFacts): Promise<void> {
  const id = (facts.refuseRule ?? facts.deniedBefore ?? facts.askRule ?? facts.deniedTarget ?? facts.allowRule)
    ?.memoryId;
  if (id === undefined) return;
  await tx.$executeRaw`
    INSERT INTO "MemoryUse" ("itemId", shard, count, "lastAt")
    VALUES (${id}, ${Math.floor(Math.random() * USE_SHARDS)}, 1, now())
    ON CONFLICT ("itemId", shard) DO UPDATE SET count = "MemoryUse".count + 1, "lastAt" = now()`;
}
