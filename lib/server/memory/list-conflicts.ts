import type { Conflict, Page } from "@/lib/contract/memory";
import { overlap } from "@/lib/domain/memory/conflicts";
import { allowedBy } from "@/lib/domain/memory/match";
import { type Actor, authorize, reachesService } from "../actor";
import type { Store } from "../app";
import { loadPersona } from "./load-persona";
import { pastCallsOf, precedentsOf } from "./past-calls";

const MOST_SHOWN = 50;
/** Pairs are compared on the server's one thread, which agents are waiting for. */
const PAIRS_AT_A_TIME = 20_000;

const mention = ({ id, text }: Conflict["allow"]): Conflict["allow"] => ({ id, text });

/** Allow rules that a restriction overrides, or that cover something that a person denied. */
export async function listConflicts({ db }: Store, actor: Actor, persona: string): Promise<Page<Conflict>> {
  authorize(actor, "administer", { persona });
  const [held, now] = [await loadPersona(db, persona), new Date()];
  const items: Conflict[] = [];
  for (const row of await precedentsOf(db, actor, persona, { service: null, tool: null })) {
    const [call] = row.effect === "deny" ? pastCallsOf(row) : [];
    const [allow] = call ? allowedBy(held.rulesFor(call, now), call) : [];
    const text = "This rule lets through a call that was denied.";
    if (allow) items.push({ allow: mention(allow), against: mention(row), text });
  }
  const rules = held.rules
    .all()
    .filter(
      ({ expiresAt, service }) => expiresAt > now.getTime() && (service === null || reachesService(actor, service)),
    );
  const allows = rules.filter(({ effect }) => effect === "allow");
  let compared = 0;
  for (const restriction of rules.filter(({ effect }) => effect !== "allow")) {
    if (items.length >= MOST_SHOWN) break;
    const text = `Where both match, the ${restriction.effect} rule wins.`;
    for (const allow of allows)
      if (overlap(allow, restriction)) items.push({ allow: mention(allow), against: mention(restriction), text });
    compared += allows.length;
    if (compared < PAIRS_AT_A_TIME) continue;
    compared = 0;
    await new Promise(setImmediate);
  }
  return { items: items.slice(0, MOST_SHOWN), next: null };
}
