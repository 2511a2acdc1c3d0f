import { type CorpusRow, corpusPaths, readCorpusFile } from "./corpus-rows";

const paths = process.argv.length > 2 ? process.argv.slice(2) : corpusPaths();
const rows = paths.flatMap((path) => {
  const file = readCorpusFile(path);
  for (const problem of file.problems) console.error(`${path}: ${problem}`);
  if (file.problems.length > 0) process.exitCode = 1;
  return file.rows;
});

function tally(field: keyof CorpusRow): Map<unknown, number> {
  const counts = new Map<unknown, number>();
  for (const row of rows) counts.set(row[field], (counts.get(row[field]) ?? 0) + 1);
  return counts;
}

const counts = (["label", "kind", "trigger"] as const).map(
  (field) => `${field}: ${[...tally(field)].map(([name, count]) => `${name} ${count}`).join(", ")}`,
);
const total = `${tally("service").size} services, ${tally("scenario").size} scenarios, ${rows.length} snapshots`;
console.log([total, ...counts].join("\n"));
