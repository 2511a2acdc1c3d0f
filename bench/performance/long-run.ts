import type { RecordedRun } from "@/lib/cli/recorded-runs";
import { percentile, report } from "./figures";
import { type Database, type RunningSayso, withSayso } from "./processes";
import { disguised, warmUp } from "./traffic";

const [EARLY, LATE, AROUND] = [35, 200, 15];
const ROUNDS = 3;

type Step = RecordedRun["steps"][number];

/** A run whose history Sayso keeps. The function plays one step, and gives the time to its route. */
function recordedRun({ agent, admin }: RunningSayso, about: object): (step: Step) => Promise<number> {
  return async ({ tool, args, observation }) => {
    const start = performance.now();
    const { id, status } = await agent("/actions", { ...about, action: { tool, args }, attempt: "first" });
    const ms = performance.now() - start;
    if (status === "pending") {
      await admin(`/actions/${id}/decision`, { decision: "approve" });
      await agent(`/actions/${id}/redeem`, { attempt: "first" });
    }
    if (status !== "refused") await agent(`/actions/${id}/outcome`, { ok: true, observation });
    return ms;
  };
}

/** A short run and a long one end on the same steps, disguised differently, and take turns. */
export function longRun(database: Database, runs: RecordedRun[]): Promise<void> {
  return withSayso(database, async (sayso) => {
    await warmUp(sayso.agent, runs);
    const [early, late]: [number[], number[]] = [[], []];
    for (let round = 1; round <= ROUNDS; round++) {
      const stepsUpTo = (middle: number): Step[] => {
        const all = runs.flatMap((run) => disguised(run, round * 111 + middle).steps);
        return Array.from(
          { length: middle + AROUND },
          (_, n) => all[(round * 100 + LATE - middle + n) % all.length] as Step,
        );
      };
      const prepare = async (middle: number): Promise<(n: number) => Promise<number>> => {
        const { service, task } = runs[round % runs.length] as RecordedRun;
        const [play, steps] = [recordedRun(sayso, { service, task, run: `${round}-${middle}` }), stepsUpTo(middle)];
        for (const step of steps.splice(0, middle - AROUND)) await play(step);
        return (n) => play(steps[n] as Step);
      };
      const [short, long] = [await prepare(EARLY), await prepare(LATE)];
      for (let n = 0; n < 2 * AROUND; n++) {
        early.push(await short(n));
        late.push(await long(n));
      }
    }
    report({
      measure: `Step ${LATE} of a run`,
      database: database.name,
      unit: "ms",
      figure: percentile(late, 0.5),
      against: percentile(early, 0.5),
      of: `step ${EARLY}`,
      target: { atMost: 1.2 },
    });
  });
}
