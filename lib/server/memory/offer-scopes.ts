import type { OfferedScope, Page, ScopeRequest } from "@/lib/contract/memory";
import { reachOf } from "@/lib/domain/memory/precedent";
import type { Preset } from "@/lib/domain/memory/presets";
import type { Rule } from "@/lib/domain/memory/rule";
import { SCOPE_LABELS } from "@/lib/domain/memory/scope-names";
import { type Scope, scopesOf } from "@/lib/domain/memory/scopes";
import { ruleWords } from "@/lib/domain/memory/words";
import type { Snapshot } from "@/lib/domain/snapshot";
import { type ActionRow, findAction } from "../actions/action-row";
import { loadSnapshot } from "../actions/load-snapshot";
import type { Actor } from "../actor";
import type { Store } from "../app";
import { loadPersona } from "./load-persona";
import { historyFor } from "./past-calls";
import { proposedSubject, subjectOf } from "./subject";

/** A restriction does not lapse unless its author says so. */
export function defaultDays({ effect }: Rule, { ruleDays }: Preset): number | null {
  return effect === "allow" ? ruleDays : null;
}

export function scopesFor(action: ActionRow, snapshot: Snapshot, decision: ScopeRequest["decision"]): Scope[] {
  const [subject, proposed] = [subjectOf(snapshot), proposedSubject(action, snapshot)];
  if (decision === "deny") return scopesOf(decision, subject);
  const scopes = scopesOf(decision, subject, proposed.digest === subject.digest ? undefined : proposed);
  // Two people approved these arguments, and the second may not widen that alone.
  return action.approvers > 1 ? scopes.slice(0, 1) : scopes;
}

/** What "remember" offers for a decision that is about to be made, each scope with its reach on the history. */
export async function offerScopes(
  { db }: Store,
  actor: Actor,
  id: string,
  { decision, args }: ScopeRequest,
): Promise<Page<OfferedScope>> {
  const action = await findAction(db, actor, "review", id);
  const { snapshot } = await loadSnapshot(db, id);
  const edited = { ...snapshot, action: { ...snapshot.action, args: args ?? snapshot.action.args } };
  const { preset } = await loadPersona(db, action.persona);
  const past = await historyFor(db, actor, action.persona, {
    ...action,
    effect: decision === "deny" ? "refuse" : "allow",
  });
  const items = scopesFor(action, edited, decision).map(({ name, rule }) => ({
    scope: name,
    label: SCOPE_LABELS[name],
    text: ruleWords(rule),
    days: defaultDays(rule, preset),
    reach: reachOf(rule, past),
  }));
  return { items, next: null };
}
