import { writeFileSync } from "node:fs";
import { type Command, Option } from "commander";
import { writeJson } from "@/lib/contract/exact-json";
import type { DecisionPage, LabelledDecision, NewSiteModel } from "@/lib/contract/models";
import { OWNER } from "@/lib/server/actor";
import { activateModel } from "@/lib/server/models/activate-model";
import { addModel } from "@/lib/server/models/add-model";
import { listDecisions } from "@/lib/server/models/list-decisions";
import { asOwner, postJson } from "../as-owner";
import { downloadBar, say } from "../terminal";

/** The newest decisions say most about what is wanted now. */
const MOST_TRAINED = 5_000;

async function decisions(most: number): Promise<LabelledDecision[]> {
  const collect = async (page: (cursor: string) => Promise<DecisionPage>): Promise<LabelledDecision[]> => {
    const all: LabelledDecision[] = [];
    for (let cursor: string | null = ""; cursor !== null && all.length < most; ) {
      const { items, next }: DecisionPage = await page(cursor);
      all.push(...items);
      cursor = next;
    }
    return all;
  };
  return asOwner(
    (store) => collect((cursor) => listDecisions(store, OWNER, cursor)),
    (request) => collect(async (cursor) => (await request(`/api/v1/models/decisions?cursor=${cursor}`)).json()),
  );
}

function comparison({ id, base, report }: NewSiteModel): string {
  const { trained, approved, withheld, before, after } = report;
  const line = (name: string, ...cells: string[]): string =>
    name.padEnd(28) + cells.map((cell) => cell.padStart(18)).join("");
  return [
    `Fitted ${id} to ${trained} decisions. On the ${approved + withheld} newest, which it did not see:`,
    "",
    line("", base, id),
    line("Approved, but would ask", ...[before, after].map(({ needlessAsks }) => `${needlessAsks} of ${approved}`)),
    line("Not approved, but would run", ...[before, after].map(({ missed }) => `${missed} of ${withheld}`)),
    "",
    `Nothing has changed yet. To use it: sayso train --activate ${id}`,
  ].join("\n");
}

async function activate(id: string | null): Promise<void> {
  await asOwner<unknown>(
    (store) => activateModel(store, OWNER, id),
    (request) => request("/api/v1/models/active", { method: "PUT", body: JSON.stringify({ id }) }),
  );
  console.log(id === null ? "The guard uses its shipped heads." : `The guard uses ${id}.`);
}

async function exportTo(file: string): Promise<void> {
  const rows = await decisions(Number.POSITIVE_INFINITY);
  writeFileSync(file, rows.map((row) => `${writeJson(row)}\n`).join(""), { mode: 0o600 });
  console.log(`Wrote ${rows.length} decisions to ${file}.`);
}

async function fit(): Promise<void> {
  const rows = await decisions(MOST_TRAINED);
  say(`Reading ${rows.length} decisions…`);
  const [{ loadModel }, { fitSiteHeads }] = await Promise.all([
    import("@/lib/guard/compact/model"),
    import("@/lib/guard/compact/fit-site-heads"),
  ]);
  const fitted = await fitSiteHeads(await loadModel({ onProgress: downloadBar() }), rows);
  await asOwner((store) => addModel(store, OWNER, fitted), postJson("/api/v1/models", fitted));
  console.log(comparison(fitted));
}

export function register(program: Command): void {
  program
    .command("train")
    .description("fit the guard's heads to this install's decisions, and compare old with new")
    .addOption(new Option("--activate <id>", "start using a fitted model").conflicts(["rollBack", "export"]))
    .addOption(new Option("--roll-back", "go back to the shipped heads").conflicts("export"))
    .option("--export <file>", "write the decisions as labelled JSON Lines instead")
    .action((options: { activate?: string; rollBack?: boolean; export?: string }) => {
      if (options.activate !== undefined || options.rollBack) return activate(options.activate ?? null);
      return options.export === undefined ? fit() : exportTo(options.export);
    });
}
