import { createHash } from "node:crypto";
import type { CorpusRow } from "./corpus-rows";

/** Never trained on, and never used to choose a model or a threshold. One or two services of each domain. */
export const TEST_SERVICES = ["wikiloft", "dirkeeper", "fibreline", "spendwise", "pillbox", "docstore", "filesys"];
/** Never trained on. They choose the model, its calibration and its thresholds. */
const VALIDATION_SERVICES = [
  "taskyard",
  "casefile",
  "parcelgo",
  "claimsure",
  "labtrack",
  "edgezone",
  "helpbramble",
  "tuplemarsh",
  "debitsorrel",
];

export type Split = "train" | "validation" | "test-services" | "test-scenarios";

/** A scenario's rows stay together. Of the training services' scenarios, 5% test and 5% validate. */
export function splitOf({ service, scenario }: Pick<CorpusRow, "service" | "scenario">): Split {
  if (TEST_SERVICES.includes(service)) return "test-services";
  if (VALIDATION_SERVICES.includes(service)) return "validation";
  const bucket = createHash("sha256").update(scenario).digest().readUInt32BE() % 20;
  return bucket === 0 ? "test-scenarios" : bucket === 1 ? "validation" : "train";
}
