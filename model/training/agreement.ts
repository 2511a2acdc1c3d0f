// `sample` prints snapshots without their labels, for a second labeller. With no argument, scores that labeller's file.
import { createHash } from "node:crypto";
import { z } from "zod";
import { ROUTES } from "@/lib/domain/scores";
import { readJsonLines } from "@/lib/guard/evaluation/json-lines";
import { matrixLines, percent, routeMetrics } from "@/lib/guard/evaluation/metrics";
import { packagePath } from "@/lib/guard/package-path";
import { readCorpus } from "./corpus-rows";

const SAMPLE = 200;

// A row's own id names its scenario, which would hint at the label.
const rows = new Map(readCorpus().map((row) => [createHash("sha256").update(row.id).digest("hex").slice(0, 8), row]));

if (process.argv[2] === "sample") {
  const drawn = [...rows].sort(([a], [b]) => (a < b ? -1 : 1)).slice(0, SAMPLE);
  for (const [id, { service, task, memory, history, action }] of drawn) {
    console.log(JSON.stringify({ id, service, task, memory, history, action }));
  }
} else {
  const relabelled = readJsonLines(packagePath("model", "corpus", "relabelled.jsonl"), (value) => {
    const { id, label } = z.object({ id: z.string(), label: z.enum(ROUTES) }).parse(value);
    const row = rows.get(id);
    if (!row) throw new Error(`no row has the id ${id}`);
    return { label: row.label, route: label };
  });
  const { n, accuracy, matrix } = routeMetrics(relabelled);
  const share = (side: "label" | "route", route: string): number =>
    relabelled.filter((each) => each[side] === route).length / n;
  const chance = ROUTES.reduce((sum, route) => sum + share("label", route) * share("route", route), 0);
  console.log(
    `${n} rows, agreement ${percent(accuracy)}, Cohen's κ ${(((accuracy ?? 0) - chance) / (1 - chance)).toFixed(2)}`,
  );
  console.log(matrixLines(matrix).join("\n"));
}
