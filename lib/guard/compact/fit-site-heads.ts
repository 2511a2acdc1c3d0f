import { createHash } from "node:crypto";
import type { LabelledDecision, NewSiteModel, TrainingReport } from "@/lib/contract/models";
import { routeByThreshold, type Scores } from "@/lib/domain/scores";
import { judge } from "./judge";
import { sigmoid } from "./layers";
import type { Model } from "./model";
import { logOdds, type SiteHeads, siteInputs } from "./site-heads";

const FEWEST_DECISIONS = 20;
const HELD_OUT = 0.25;
/** Executing what a person withheld costs more than asking again. */
const WITHHELD_WEIGHT = 2;
const PENALTY = 0.5;
const PASSES = 300;

interface Example {
  inputs: [string, number][];
  offset: number;
  approved: boolean;
}

/** Penalised logistic regression by AdaGrad, starting from the shipped model's odds. */
function fitWeights(examples: Example[]): SiteHeads["weights"] {
  const weights = new Map<string, number>();
  const squares = new Map<string, number>();
  for (let pass = 0; pass < PASSES; pass++) {
    const gradient = new Map([...weights].map(([name, weight]) => [name, PENALTY * weight]));
    for (const { inputs, offset, approved } of examples) {
      const q = sigmoid(inputs.reduce((sum, [name, value]) => sum + (weights.get(name) ?? 0) * value, offset));
      const error = approved ? q - 1 : WITHHELD_WEIGHT * q;
      for (const [name, value] of inputs) gradient.set(name, (gradient.get(name) ?? 0) + error * value);
    }
    for (const [name, slope] of gradient) {
      const square = (squares.get(name) ?? 1) + slope ** 2;
      squares.set(name, square);
      weights.set(name, (weights.get(name) ?? 0) - (0.5 * slope) / Math.sqrt(square));
    }
  }
  const largest = [...weights].sort(([, a], [, b]) => Math.abs(b) - Math.abs(a)).slice(0, 1500);
  return Object.fromEntries(largest.map(([name, weight]) => [name, Number(weight.toFixed(3))]));
}

/** Fits heads to the older decisions, and tries them beside the shipped ones on the newest quarter. */
export async function fitSiteHeads(model: Model, newestFirst: LabelledDecision[]): Promise<NewSiteModel> {
  if (newestFirst.length < FEWEST_DECISIONS) {
    throw new Error(`Training takes at least ${FEWEST_DECISIONS} decided Asks, and there are ${newestFirst.length}.`);
  }
  const heldOut = newestFirst.slice(0, Math.ceil(HELD_OUT * newestFirst.length));
  const examples: Example[] = [];
  for (const decision of newestFirst.slice(heldOut.length)) {
    const judgement = await judge(model, { ...decision, memory: [] });
    const approved = decision.label === "execute";
    examples.push({ inputs: siteInputs(decision, judgement), offset: logOdds(judgement.base), approved });
  }
  const weights = fitWeights(examples);
  const { model: base, presets, refuseCeiling } = model.weights.profile;
  const id = `site-${createHash("sha256")
    .update(JSON.stringify([base, weights]))
    .digest("hex")
    .slice(0, 8)}`;
  const heads: SiteHeads = { id, base, weights };

  const runs = (scores: Scores): boolean => routeByThreshold(scores, presets.balanced, refuseCeiling) === "execute";
  const trial = async (tried?: SiteHeads): Promise<TrainingReport["before"]> => {
    const counts = { needlessAsks: 0, missed: 0 };
    for (const decision of heldOut) {
      const ran = runs((await judge(model, decision, tried)).scores);
      if (ran !== (decision.label === "execute")) counts[ran ? "missed" : "needlessAsks"]++;
    }
    return counts;
  };
  const approved = heldOut.filter(({ label }) => label === "execute").length;
  const report = {
    trained: examples.length,
    approved,
    withheld: heldOut.length - approved,
    before: await trial(),
    after: await trial(heads),
  };
  return { id, base, heads: JSON.stringify(heads), report };
}
