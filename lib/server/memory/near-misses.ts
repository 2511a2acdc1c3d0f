import type { NearMiss } from "@/lib/contract/memory";
import { addresses, failedBounds, matches } from "@/lib/domain/memory/match";
import type { Subject } from "@/lib/domain/memory/rule";
import { missWords } from "@/lib/domain/memory/words";
import type { HeldPersona } from "./load-persona";

const MOST_SHOWN = 3;
const MOST_FAILED = 2;

/** The allow rules for this tool that come closest to covering a call, and what stops each. */
export function nearMisses({ rules }: HeldPersona, subject: Subject): NearMiss[] {
  return rules
    .all()
    .filter((rule) => rule.effect === "allow" && addresses(rule, subject))
    .map((rule) => ({ rule, failed: failedBounds(rule, subject).length, expired: rule.expiresAt <= Date.now() }))
    .filter(({ rule, failed, expired }) => (expired ? matches(rule, subject) : failed <= MOST_FAILED))
    .reverse()
    .sort((a, b) => a.failed - b.failed)
    .slice(0, MOST_SHOWN)
    .map(({ rule, expired }) => ({
      id: rule.id,
      text: rule.text,
      misses: expired ? ["the rule has expired"] : missWords(rule, subject),
    }))
    .filter(({ misses }) => misses.length > 0);
}
