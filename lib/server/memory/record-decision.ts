import { SaysoError } from "@/lib/contract/errors";
import type { RememberChoice } from "@/lib/contract/memory";
import { argumentsOf } from "@/lib/domain/memory/arguments";
import { keptArguments, MOST_BOUNDS } from "@/lib/domain/memory/kept";
import type { PrecedentFacts } from "@/lib/domain/memory/precedent";
import type { Subject } from "@/lib/domain/memory/rule";
import { targetsOf } from "@/lib/domain/memory/targets";
import { denialWords } from "@/lib/domain/memory/words";
import { routeAction } from "@/lib/domain/routing";
import { maskArgs, maskText, secretsOf } from "@/lib/domain/secrets";
import type { Snapshot } from "@/lib/domain/snapshot";
import { describeCall } from "@/lib/domain/wording";
import { type ActionRow, verdictOf } from "../actions/action-row";
import { loadSnapshot } from "../actions/load-snapshot";
import type { Actor } from "../actor";
import type { Tx } from "../db/client";
import { recordEvent } from "../events/record-event";
import { loadPersona } from "./load-persona";
import { defaultDays, scopesFor } from "./offer-scopes";
import { nextVersion } from "./revise-persona";
import { type Content, daysAfter, newItem, ruleContent } from "./stored-item";
import { proposedSubject, subjectOf } from "./subject";

/** An approval sooner than this after the Ask was opened was not read. */
const HASTY_MS = 2_000;

function keptCall({ args, seen }: Subject): Pick<PrecedentFacts, "args" | "seen"> {
  const kept = keptArguments(args);
  return { args: kept, seen: argumentsOf(kept).paths.slice(0, MOST_BOUNDS).filter(seen) };
}

function precedentOf(action: ActionRow, subject: Subject, proposed: Subject, now: Date): Content {
  const { decision, service, tool, digest, runId, openedAt } = action;
  const { facts } = verdictOf(action);
  const [denied, edited] = [decision === "deny", proposed.digest !== digest];
  const liftable = routeAction({ ...facts, memory: { ...facts.memory, allowRule: { text: "" } } }).route === "execute";
  const body: PrecedentFacts = {
    ...keptCall(subject),
    liftable,
    targets: denied ? targetsOf({ tool, args: maskArgs(subject.args) }) : [],
    proposed: edited ? { ...keptCall(proposed), digest: proposed.digest } : undefined,
  };
  const hasty = openedAt !== null && now.getTime() - openedAt.getTime() < HASTY_MS;
  return {
    kind: "precedent",
    effect: decision,
    service,
    tool,
    digest,
    runId,
    text: denied ? denialWords(subject) : `I ${action.status} ${describeCall(subject)}.`,
    body: JSON.stringify(body),
    // A rule would let one person's click stand in for the two that a large stake takes.
    teaches: decision === "approve" && liftable && !edited && !hasty && action.approvers === 1,
  };
}

async function rememberedRule(
  tx: Tx,
  action: ActionRow,
  snapshot: Snapshot,
  remember: Exclude<RememberChoice, false>,
  now: Date,
): Promise<Content> {
  const { decision } = action;
  if (decision !== "approve" && decision !== "deny")
    throw new SaysoError("invalid", "remember: only an approval or a denial can be remembered", { field: "remember" });
  const { scope: name, days } = remember === true ? { scope: "exact", days: undefined } : remember;
  const scopes = scopesFor(action, snapshot, decision);
  const rule = scopes.find((scope) => scope.name === name)?.rule;
  if (!rule) {
    const offered = scopes.map((scope) => scope.name).join(", ");
    throw new SaysoError("invalid", `remember.scope: this action offers ${offered}`, { field: "remember.scope" });
  }
  const { preset } = await loadPersona(tx, action.persona);
  return { ...ruleContent(rule), expiresAt: daysAfter(now, days ?? defaultDays(rule, preset)) };
}

/** Stores a decided action as a precedent, and as a rule if the reviewer asked for one. */
export async function recordDecision(
  tx: Tx,
  actor: Actor,
  action: ActionRow,
  remember: RememberChoice | undefined,
): Promise<void> {
  const now = action.settledAt ?? new Date();
  const { snapshot } = await loadSnapshot(tx, action.id);
  const [subject, proposed] = [subjectOf(snapshot), proposedSubject(action, snapshot)];
  const note = action.note && maskText(action.note, [...secretsOf(subject.args), ...secretsOf(proposed.args)]);
  const rule = remember ? await rememberedRule(tx, action, snapshot, remember, now) : null;
  const denied = action.decision === "deny";
  // Routing never reads an approval, so it takes no lock on the persona.
  const version = rule || denied ? await nextVersion(tx, action.persona) : 0;
  const shared = { actionId: action.id, createdAt: now };
  const precedent = { ...precedentOf(action, subject, proposed, now), ...shared, note };
  const saved = rule && newItem(actor, action.persona, version, { ...rule, ...shared, note: denied ? note : null });
  await tx.memoryItem.createMany({
    data: [newItem(actor, action.persona, denied ? version : 0, precedent), ...(saved ? [saved] : [])],
  });
  if (saved) {
    const data = { persona: action.persona, id: saved.id, kind: "rule", effect: saved.effect };
    await recordEvent(tx, actor, { type: "memory.added", at: now, service: action.service, actionId: action.id, data });
  }
}
