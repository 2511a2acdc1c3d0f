import type { RuleDraft, RulePreview, Trial, TrialRequest } from "@/lib/contract/memory";
import { windowOf } from "@/lib/domain/history-window";
import { reachOf } from "@/lib/domain/memory/precedent";
import { ruleWords } from "@/lib/domain/memory/words";
import { type Actor, authorize } from "../actor";
import type { Store } from "../app";
import { applyRules } from "./consult-memory";
import { loadPersona } from "./load-persona";
import { memoryForGuard } from "./memory-for-guard";
import { nearMisses } from "./near-misses";
import { historyFor } from "./past-calls";
import { authorizeItem, readRule } from "./read-draft";
import { subjectOf } from "./subject";

/** What a persona makes of an action, without submitting it or counting a use. */
export async function tryAction({ db }: Store, actor: Actor, persona: string, request: TrialRequest): Promise<Trial> {
  const { service, action, task = "", history = [] } = request;
  authorize(actor, "administer", { persona, service });
  const held = await loadPersona(db, persona);
  const sentences = memoryForGuard(held, service, action);
  const subject = subjectOf({ service, task, memory: sentences, history: windowOf(history, action), action });
  const facts = applyRules(held.rulesFor(subject, new Date()), subject);
  const rules = (["refuse", "ask", "allow"] as const).flatMap((effect) => {
    const match = facts[`${effect}Rule`];
    return match ? [{ effect, id: match.memoryId ?? "", text: match.text }] : [];
  });
  return {
    effect: rules[0]?.effect ?? null,
    rules,
    nearMisses: facts.allowRule ? [] : nearMisses(held, subject),
    sentences,
  };
}

/** A rule in words, and its reach on the history, before it is saved. */
export async function previewRule(
  { db }: Store,
  actor: Actor,
  persona: string,
  draft: RuleDraft,
): Promise<RulePreview> {
  authorizeItem(actor, persona, draft.service);
  const rule = readRule(draft);
  return { text: ruleWords(rule), reach: reachOf(rule, await historyFor(db, actor, persona, rule)) };
}
