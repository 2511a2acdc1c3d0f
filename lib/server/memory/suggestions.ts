import { SaysoError } from "@/lib/contract/errors";
import type { MemoryRecord, Page, Suggestion, SuggestionFilter, SuggestionKey } from "@/lib/contract/memory";
import { type PastCall, reachOf } from "@/lib/domain/memory/precedent";
import type { Rule } from "@/lib/domain/memory/rule";
import { suggestRules } from "@/lib/domain/memory/suggest";
import { ruleWords } from "@/lib/domain/memory/words";
import { type Actor, authorize, serviceScope } from "../actor";
import type { Store } from "../app";
import type { Tx } from "../db/client";
import { derivedId } from "../digest";
import { recordEvent } from "../events/record-event";
import { insertItem } from "./add-memory";
import { type HeldPersona, loadPersona } from "./load-persona";
import { historyFor } from "./past-calls";
import { revisePersona } from "./revise-persona";
import { daysAfter, inForce, newItem, ruleContent } from "./stored-item";
import { viewRecord } from "./view-item";

/** Only the tools with the most approvals are searched for a rule. */
const MOST_TOOLS = 40;

interface PersonaTool {
  persona: string;
  service: string | null;
  tool: string | null;
}

export function suggestionsFrom(persona: string, held: HeldPersona, past: PastCall[]): Suggestion[] {
  const now = new Date();
  return suggestRules(past, (call) => held.rulesFor(call, now), held.preset.suggestAfter).map((rule) => ({
    id: derivedId("sug", persona, JSON.stringify(rule)),
    persona,
    service: rule.service ?? "",
    tool: rule.tool ?? "",
    bounds: rule.bounds,
    text: ruleWords(rule),
    days: held.preset.ruleDays,
    reach: reachOf(rule, past),
  }));
}

export function suggestedRule({ service, tool, bounds }: Suggestion): Rule {
  return { effect: "allow", service, tool, bounds, otherArguments: false };
}

/** The rules that repeated approvals point to, those that would have spared the most Asks first. Nothing is applied. */
export async function listSuggestions(
  { db }: Store,
  actor: Actor,
  { service, persona }: SuggestionFilter = {},
): Promise<Page<Suggestion>> {
  authorize(actor, "browse", { persona });
  const tools = await db.memoryItem.groupBy({
    by: ["persona", "service", "tool"],
    where: {
      kind: "precedent",
      teaches: true,
      persona: persona ?? (actor.personas.length > 0 ? { in: actor.personas } : undefined),
      ...serviceScope(actor, service),
      ...inForce(new Date()),
    },
    having: { id: { _count: { gt: 1 } } },
    orderBy: { _count: { id: "desc" } },
    take: MOST_TOOLS,
  });
  const items: Suggestion[] = [];
  for (const each of tools) {
    const past = await historyFor(db, actor, each.persona, { ...each, effect: "allow" });
    items.push(...suggestionsFrom(each.persona, await loadPersona(db, each.persona), past));
  }
  return { items: items.sort((a, b) => b.reach.approved - a.reach.approved), next: null };
}

const gone = (): SaysoError =>
  new SaysoError(
    "conflict",
    "This suggestion has changed, or has been accepted or dismissed. Load the suggestions again.",
  );

async function findSuggestion(
  store: Store,
  actor: Actor,
  { persona, id, service, tool }: SuggestionKey,
): Promise<Suggestion> {
  authorize(actor, "review", { persona, service });
  const past = await historyFor(store.db, actor, persona, { service, tool, effect: "allow" });
  const found = suggestionsFrom(persona, await loadPersona(store.db, persona), past).find((each) => each.id === id);
  if (!found) throw gone();
  return found;
}

export async function acceptSuggestion(store: Store, actor: Actor, key: SuggestionKey): Promise<MemoryRecord> {
  const suggestion = await findSuggestion(store, actor, key);
  const [{ persona }, now] = [key, new Date()];
  const content = ruleContent(suggestedRule(suggestion));
  const row = await revisePersona(store, persona, async (tx, version) => {
    if (await tx.memoryItem.count({ where: { persona, ...content, ...inForce(now) } })) throw gone();
    const expiresAt = daysAfter(now, suggestion.days);
    return insertItem(tx, actor, newItem(actor, persona, version, { ...content, expiresAt }));
  });
  return viewRecord(store.db, actor, row);
}

/** A tool's approvals so far stop counting, so that only new ones can bring a suggestion back. */
export async function forgetApprovals(tx: Tx, { persona, service, tool }: PersonaTool): Promise<void> {
  await tx.memoryItem.updateMany({
    where: { persona, kind: "precedent", service, tool, teaches: true },
    data: { teaches: false },
  });
}

export async function dismissSuggestion(store: Store, actor: Actor, key: SuggestionKey): Promise<Suggestion> {
  const suggestion = await findSuggestion(store, actor, key);
  await revisePersona(store, key.persona, async (tx) => {
    await forgetApprovals(tx, key);
    const data = { persona: key.persona, tool: key.tool };
    await recordEvent(tx, actor, { type: "suggestion.dismissed", service: key.service, data });
  });
  return suggestion;
}
