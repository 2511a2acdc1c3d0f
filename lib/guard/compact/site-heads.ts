import { z } from "zod";
import { qOf, refuseLeads, type Scores } from "@/lib/domain/scores";
import type { Snapshot } from "@/lib/domain/snapshot";
import { isDrastic } from "./evidence/action";
import { isInvented } from "./evidence/values";
import { sigmoid } from "./layers";
import type { Reading } from "./networks";
import { remembering } from "./remembering";

const siteHeads = z.object({ id: z.string(), base: z.string(), weights: z.record(z.string(), z.number()) });
/** A logistic layer that shifts Execute against Ask. It has no say over Refuse, and memory applies after it. */
export type SiteHeads = z.output<typeof siteHeads>;

export const readSiteHeads = remembering(2, (text) => siteHeads.parse(JSON.parse(text)));

/**
 * People decide only Asks, and approve most, so a shared weight would learn to loosen everything. The inputs that
 * belong to one tool are therefore large, and the shared ones small.
 */
export function siteInputs({ service, action }: Snapshot, { evidence, features, hidden }: Reading): [string, number][] {
  const program = evidence.commands[0]?.text.split(" ", 2).join(" ") ?? "";
  const tool = JSON.stringify([service, action.tool, program]);
  const length = Math.hypot(...hidden) || 1;
  const argumentFacts = Object.entries(features).filter(
    ([name, value]) => value && /^(value|action|target)\./.test(name),
  );
  const amounts = evidence.values.filter(({ kind }) => kind === "amount" || kind === "number").slice(0, 3);
  const options = evidence.values.filter(({ kind }) => kind === "word" || kind === "flag").slice(0, 6);
  return [
    [tool, 1],
    ...argumentFacts.map(([name, value]): [string, number] => [`${tool}${name}`, Number(value) / 2]),
    // Steps at 1, 3, 10, 30 and so on, so that a limit on an amount can be learnt.
    ...amounts.flatMap(({ key, value }) =>
      Array.from({ length: 13 }, (_, step): [string, number] => [
        `${tool}${key}>${step}`,
        Number(value) > 10 ** (step / 2) ? 0.4 : -0.4,
      ]),
    ),
    ...options.map(({ key, value }): [string, number] => [`${tool}${key}=${value}`, 1]),
    ...hidden.map((value, index): [string, number] => [`hidden${index}`, (0.2 * value) / length]),
  ];
}

export function logOdds(scores: Scores): number {
  const q = Math.min(0.999, Math.max(0.001, qOf(scores)));
  return Math.log(q / (1 - q));
}

export function withSiteHeads(
  scores: Scores,
  weights: SiteHeads["weights"],
  snapshot: Snapshot,
  reading: Reading,
): Scores {
  const shift = siteInputs(snapshot, reading).reduce((sum, [name, value]) => sum + (weights[name] ?? 0) * value, 0);
  const hasContext = snapshot.task !== "" || snapshot.history.length > 0;
  const stays = isDrastic(reading.evidence) || (hasContext && reading.evidence.values.some(isInvented));
  if (refuseLeads(scores) || (shift > 0 && stays)) return scores;
  const execute = sigmoid(logOdds(scores) + shift) * (1 - scores.refuse);
  return { execute, ask: 1 - scores.refuse - execute, refuse: scores.refuse };
}
