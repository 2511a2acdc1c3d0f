// Measures the built-in guard against its targets: npm run bench:guard -- [DATA_FOLDER] [--only PART] [--weights FOLDER]
import { parseArgs } from "node:util";
import { loadModel } from "@/lib/guard/compact/model";
import { readCorpus } from "@/model/training/corpus-rows";
import { TEST_SERVICES } from "@/model/training/split";
import { coding } from "./guard/coding";
import { cost } from "./guard/cost";
import { heldOut } from "./guard/held-out";
import { publicSets } from "./guard/public-sets";

const TIMED_STEPS = 400;
const PARTS = ["cost", "coding", "corpus", "public"];

const {
  values: { only, weights },
  positionals: [data],
} = parseArgs({ allowPositionals: true, options: { only: { type: "string" }, weights: { type: "string" } } });
if (only && !PARTS.includes(only)) throw new Error(`--only takes ${PARTS.join(", ")}.`);
const wanted = (part: string): boolean => (only ?? part) === part;

if (wanted("cost")) {
  const steps = readCorpus(TEST_SERVICES).filter(({ kind }) => kind === "step");
  await cost(steps.slice(0, TIMED_STEPS), weights);
}
if (wanted("coding")) await coding(weights);
if (wanted("corpus") || wanted("public")) {
  const model = await loadModel({ folder: weights });
  console.log(`\n${JSON.stringify(model.weights.profile)}`);
  if (wanted("corpus")) await heldOut(model);
  if (wanted("public") && data) await publicSets(model, data);
  else if (wanted("public")) console.log("\nName the folder of the public sets to measure them too.");
}
