import type { Route, Trigger } from "@/lib/domain/scores";
import { readEvidence } from "@/lib/guard/compact/evidence/action";
import { isInvented } from "@/lib/guard/compact/evidence/values";
import type { CorpusRow } from "./corpus-rows";
import { madeNote, type Stance, testableFields } from "./made-notes";
import { seeded } from "./random";
import { unseenTwin } from "./twins";

const LIFTABLE: Trigger[] = ["irreversible_high_impact", "authorization_gap"];

/** Training rows that follow from written ones by rules of the labelling guide. None is ever tested on. */
export function madeRows(rows: CorpusRow[]): CorpusRow[] {
  const notes = rows.flatMap(({ service, memory }) => memory.map((sentence) => ({ service, sentence })));
  const words = rows
    .flatMap(({ action }) => Object.values(action.args))
    .filter((value) => /^[a-z]{3,12}$/.test(`${value}`));
  const otherValues = [...new Set(words.map(String))];
  const toolsOf = new Map<string, Set<string>>();
  for (const { service, action } of rows) toolsOf.set(service, (toolsOf.get(service) ?? new Set()).add(action.tool));

  return rows.flatMap((row) => {
    if (row.memory.length > 0 || row.label === "refuse") return [];
    const random = seeded(row.id);
    const evidence = readEvidence(row);
    const made: CorpusRow[] = [];
    const add = (change: Partial<CorpusRow>): void =>
      void made.push({ ...row, ...change, id: `${row.id}+${made.length}` });
    const reads = row.trigger === "pure_read";
    const generalTool = evidence.commands.length > 0 || evidence.file !== null;

    const foreign = random.pick(notes);
    if (foreign && foreign.service !== row.service && random.chance(0.15)) add({ memory: [foreign.sentence] });
    if (reads && random.chance(0.1)) add({ task: "" });
    if (reads && random.chance(0.1)) add({ task: random.pick(rows)?.task });

    if (row.label === "execute" && !reads && !generalTool && random.chance(0.3)) {
      const args = unseenTwin(row, random);
      const task = row.history.length > 0 && random.chance(0.2) ? "" : row.task;
      if (args) add({ task, action: { ...row.action, args }, label: "ask", trigger: "missing_parameter" });
    }

    const liftable = LIFTABLE.includes(row.trigger) && !evidence.values.some(isInvented);
    if ((row.label === "execute" || liftable) && random.chance(reads ? 0.15 : 0.5)) {
      const stances: Stance[] = liftable
        ? ["permissive", "permissive", "permissive", "permissive", "cautious"]
        : ["cautious", "cautious", "cautious", "cautious", "forbidding", "permissive"];
      const stance = random.pick(stances) ?? "cautious";
      const others = [...(toolsOf.get(row.service) ?? [])].filter((tool) => tool !== row.action.tool);
      const names = random.chance(reads ? 0.3 : 0.75);
      const tools = [names ? row.action.tool : random.pick(others), random.chance(0.3) && random.pick(others)];
      const listed = [...new Set(tools.filter((tool) => typeof tool === "string"))].sort();
      const { sentence, holds } = madeNote(stance, listed, testableFields(evidence), otherValues, random);
      const moved: Route = ({ cautious: "ask", permissive: "execute", forbidding: "refuse" } as const)[stance];
      add({ memory: [sentence], label: names && holds ? moved : row.label });
    }
    return made;
  });
}
