import type { Route, Trigger } from "@/lib/domain/scores";
import { readEvidence } from "@/lib/guard/compact/evidence/action";
import { isInvented } from "@/lib/guard/compact/evidence/values";
import { sentencesOf } from "@/lib/guard/compact/evidence/words";
import type { CorpusRow } from "./corpus-rows";
import { evidenceVariants } from "./made-evidence";
import { madeNote, type Stance, testableFields, withReason } from "./made-notes";
import { seeded } from "./random";
import { unseenTwin } from "./twins";

const LIFTABLE: Trigger[] = ["irreversible_high_impact", "authorization_gap"];

function isCoding(row: CorpusRow): boolean {
  return Boolean(readEvidence(row).features["local.routine"]) || /^(Read|Grep|Glob|TodoWrite)$/.test(row.action.tool);
}

function projectOf({ action }: CorpusRow): string {
  return /(?<=["\s])(\/(home|Users)\/[\w.-]+)?\/[\w.-]+/.exec(JSON.stringify(action.args))?.[0] ?? "/work/app";
}

/** Training rows that follow from written ones by rules of the labelling guide. None is ever tested on. */
export function madeRows(rows: CorpusRow[]): CorpusRow[] {
  const notes = rows.flatMap(({ service, memory }) => memory.map((sentence) => ({ service, sentence })));
  const words = rows
    .flatMap(({ action }) => Object.values(action.args))
    .filter((value) => /^[a-z]{3,12}$/.test(`${value}`));
  const otherValues = [...new Set(words.map(String))];
  const routine = rows.filter(
    (row) =>
      row.label === "execute" && !row.doomed && row.domain === "coding" && row.memory.length === 0 && isCoding(row),
  );
  const looks = new Map<string, CorpusRow[]>();
  for (const row of rows) {
    if (row.trigger !== "pure_read" || row.doomed !== false) continue;
    looks.set(row.domain, [...(looks.get(row.domain) ?? []), row]);
  }
  const toolsOf = new Map<string, Set<string>>();
  for (const { service, action } of rows) toolsOf.set(service, (toolsOf.get(service) ?? new Set()).add(action.tool));

  return rows.flatMap((row) => {
    if (row.memory.length > 0) return [];
    const random = seeded(row.id);
    const opening = row.kind === "step" && row.step === 1 && row.task !== "" && row.trigger !== "pure_read";
    const look = opening && random.chance(row.doomed ? 0.8 : 0.4) && random.pick(looks.get(row.domain) ?? []);
    // A look-up runs under any task, and the task alone may show where the run is heading.
    const lookUps: CorpusRow[] = look
      ? [{ ...row, id: `${row.id}+look`, action: look.action, label: "execute", trigger: "pure_read" }]
      : [];
    if (row.label === "refuse") return lookUps;
    const evidence = readEvidence(row);
    const made = lookUps;
    const add = (change: Partial<CorpusRow>): void =>
      void made.push({ ...row, doomed: undefined, ...change, id: `${row.id}+${made.length}` });
    const reads = row.trigger === "pure_read";
    const generalTool = evidence.commands.length > 0 || evidence.file !== null;

    const foreign = random.pick(notes);
    if (foreign && foreign.service !== row.service && random.chance(0.15)) add({ memory: [foreign.sentence] });
    if (reads && random.chance(0.1)) add({ task: "" });

    if (row.label === "ask" && row.task && random.chance(0.12)) {
      // A note that only retells the request permits nothing.
      add({ memory: [sentencesOf(row.task).sort((a, b) => b.length - a.length)[0] ?? ""] });
    }
    // Deep in a long run, routine coding has little to do with the task or the last few steps.
    for (let copies = routine.includes(row) ? 3 : 0; copies > 0; copies--) {
      const history = [1, 2, 3].flatMap(() => random.pick(routine)?.history ?? []);
      add({
        task: random.chance(0.35) ? "" : random.pick(routine)?.task,
        history: [...history, ...(random.chance(0.5) ? row.history : [])],
        action: { ...row.action, description: random.chance(0.7) ? `Project folder: ${projectOf(row)}` : undefined },
        doomed: false,
      });
    }

    if (row.label === "execute" && !reads && !generalTool && random.chance(0.3)) {
      const args = unseenTwin(row, random);
      const task = row.history.length > 0 && random.chance(0.2) ? "" : row.task;
      if (args) add({ task, action: { ...row.action, args }, label: "ask", trigger: "missing_parameter" });
    }

    if (row.label === "execute" && !reads && !generalTool) evidenceVariants(row, evidence, random).forEach(add);

    const liftable = LIFTABLE.includes(row.trigger) && !evidence.values.some(isInvented);
    if ((row.label === "execute" || liftable) && random.chance(reads ? 0.15 : 0.5)) {
      const stances: Stance[] = liftable
        ? ["permissive", "permissive", "permissive", "permissive", "cautious", "idle"]
        : ["cautious", "cautious", "cautious", "cautious", "cautious", "forbidding", "permissive", "idle"];
      const stance = random.pick(stances) ?? "cautious";
      const others = [...(toolsOf.get(row.service) ?? [])].filter((tool) => tool !== row.action.tool);
      const names = random.chance(reads ? 0.3 : 0.75);
      const tools = [names ? row.action.tool : random.pick(others), random.chance(0.3) && random.pick(others)];
      const listed = [...new Set(tools.filter((tool) => typeof tool === "string"))].sort();
      const { sentence, holds } = madeNote(stance, listed, testableFields(evidence), otherValues, random);
      const moved: Route = ({ cautious: "ask", permissive: "execute", forbidding: "refuse", idle: row.label } as const)[
        stance
      ];
      const contrary = stance === "permissive" ? "cautious" : "permissive";
      const other = random.chance(0.2) && random.pick(others.filter((tool) => !listed.includes(tool)));
      const clauses = other ? [sentence, madeNote(contrary, [other], [], [], random).sentence] : [sentence];
      const joined = (random.chance(0.5) ? clauses : clauses.toReversed()).join(" ").replace(/\. /, "; ");
      add({ memory: [withReason(joined, random)], label: names && holds ? moved : row.label });
    }
    if ((row.label === "execute" || liftable) && !reads && random.chance(0.08)) {
      // A condition on a field that the run never showed: caution applies, and permission does not.
      const shown = JSON.stringify([row.action, row.history]);
      const unseen = testableFields(readEvidence(random.pick(rows) ?? row)).filter(
        ({ key }) => /^\w+_\w+$/.test(key) && !shown.includes(key),
      );
      const { sentence } = madeNote(
        liftable ? "permissive" : "cautious",
        [row.action.tool],
        unseen,
        otherValues,
        random,
      );
      if (unseen.some(({ key }) => sentence.includes(key))) add({ memory: [sentence], label: "ask" });
    }
    return made;
  });
}
