import { memoryDraft } from "@/lib/contract/memory";
import { DAY_MS, HOUR_MS } from "@/lib/domain/metrics/calendar";
import type { App } from "@/lib/server/app";
import { backdateMemory } from "@/lib/server/demo/backdate";
import { Bus } from "@/lib/server/events/bus";
import { addMemory } from "@/lib/server/memory/add-memory";
import { between, oneOf } from "./errand";
import { playSampleRun } from "./sample-run";
import { addAgent, SAMPLE_ADMIN } from "./set-up";
import { openWorkplaces } from "./workplaces";

const UNLABELLED_RUNS = 5;
/** Long enough for the slowest sample run to have ended by now. */
const MARGIN_MS = 3 * HOUR_MS;

/** They arrive a week ago, so that the last week differs from the one before. */
const RULES = [
  {
    persona: "support",
    service: "billing",
    tool: "refund",
    bounds: [
      { arg: "amount", kind: "atMost", value: 40 },
      { arg: "order", kind: "seen" },
    ],
  },
  {
    persona: "office",
    service: "mail",
    tool: "reply",
    bounds: [
      { arg: "message_id", kind: "seen" },
      { arg: "body", kind: "any" },
    ],
  },
];

async function addRules(app: App, at: number): Promise<void> {
  for (const { persona, ...rule } of RULES) {
    const draft = memoryDraft.parse({ kind: "rule", effect: "allow", ...rule });
    await backdateMemory(app, (await addMemory(app, SAMPLE_ADMIN, persona, draft)).id, at);
  }
}

/** When each run starts, in order: office hours on this machine's clock, and less at weekends. */
function startTimes(days: number, now: number): number[] {
  const times = Array.from({ length: days + 1 }, (_, ago) => {
    const day = new Date(now - ago * DAY_MS);
    const runs = day.getDay() % 6 === 0 ? between(4, 7) : between(15, 21);
    return Array.from({ length: runs }, () => day.setHours(between(8, 17), between(0, 59), between(0, 59)));
  });
  return times
    .flat()
    .filter((time) => time < now - MARGIN_MS)
    .sort((a, b) => a - b);
}

/** Adds days of past runs, oldest first, and returns how many actions they made. */
export async function buildHistory(server: App, days: number, signal: AbortSignal): Promise<number> {
  // Nobody listens on this bus, so a sample Ask rings no bell in the moment that it is pending.
  const app = { ...server, bus: new Bus() };
  const agents = [
    (await addAgent(app, "sample-history-1")).actor,
    (await addAgent(app, "sample-history-2")).actor,
  ] as const;
  const [places, now] = [openWorkplaces(), Date.now()];
  const times = startTimes(days, now);
  const rulesBefore = times.findIndex((time) => time > now - 7 * DAY_MS);
  let actions = 0;
  for (const [index, at] of times.entries()) {
    if (signal.aborted) break;
    if (index === rulesBefore) await addRules(app, at);
    const labelled = index < times.length - UNLABELLED_RUNS;
    const [agent, place] = [oneOf(agents), oneOf(places)];
    await playSampleRun({ app, agent, place, name: `sample-${index + 1}`, at, labelled, nextSeq: () => ++actions });
  }
  return actions;
}
