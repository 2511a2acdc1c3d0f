import { z } from "zod";
import { proposedCall } from "@/lib/contract/actions";
import { validate } from "@/lib/contract/errors";
import { foldedName, observation, optional } from "@/lib/contract/fields";
import { readJsonLines } from "@/lib/guard/evaluation/json-lines";

const recordedRun = z.object({
  id: optional(z.union([z.string(), z.number()])),
  service: foldedName,
  task: optional(z.string()),
  /** `kind` is for the report, and is never sent. */
  steps: z.array(proposedCall.extend({ observation, kind: optional(z.string().trim().toLowerCase()) })),
});

export type RecordedRun = Omit<z.output<typeof recordedRun>, "id"> & { id: string };

/** A JSON Lines file of runs. The whole file is checked before anything is played. */
export function readRecordedRuns(path: string): RecordedRun[] {
  return readJsonLines(path, (value, line) => {
    const run = validate(recordedRun, value, "the line");
    return { ...run, id: String(run.id ?? `line-${line}`) };
  });
}
