import type { Breakdown, Metrics, MetricsQuery, Summary } from "@/lib/contract/metrics";
import { DAY_MS, type Range } from "@/lib/domain/metrics/calendar";
import { groupBy } from "@/lib/domain/metrics/group-by";
import { ALL_TIME, binsOf, periodBefore } from "@/lib/domain/metrics/period";
import { figuresOf, ratio, sumTallies } from "@/lib/domain/metrics/tally";
import type { Actor } from "../actor";
import type { Store } from "../app";
import { databaseNow } from "../db/client";
import { type AskDetails, type ReviewerWork, readAsks } from "./read-asks";
import { type GroupTally, readSeries, readTallies } from "./read-tallies";
import { type Reading, withReading } from "./reading";
import { type Selection, select } from "./selection";

const MOST_SOURCES = 500;
/** A longer series starts at the first action, and not with years of nothing. */
const LONGEST_PADDED_MS = 400 * DAY_MS;

interface Period extends AskDetails {
  range: Range;
  groups: GroupTally[];
}

const iso = (time: number): string => new Date(time).toISOString();
const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

async function readPeriod(reading: Reading, range: Range): Promise<Period> {
  return { range, groups: await readTallies(reading, range), ...(await readAsks(reading, range)) };
}

function loadOf(work: ReviewerWork[]): Summary["load"] {
  const decisions = total(work.map((each) => each.decisions));
  return {
    decisions,
    perTenMinutes: ratio(decisions, 6 * total(work.map(({ hours }) => hours))),
    peak: Math.max(0, ...work.map(({ peak }) => peak)),
  };
}

function summarise({ range, groups, sources, reviewers, medianMs, p90Ms }: Period): Summary {
  const figures = figuresOf(sumTallies(groups));
  const causes = [...groupBy(sources, ({ cause }) => cause)].map(([cause, parts]) => {
    const asks = total(parts.map((part) => part.asks));
    return { cause, asks, asksPer100: ratio(100 * asks, figures.actions), asksPerRun: ratio(asks, figures.runs) };
  });
  return {
    from: range.from === ALL_TIME.from ? null : iso(range.from),
    to: range.to === ALL_TIME.to ? null : iso(range.to),
    ...figures,
    medianSeconds: medianMs === null ? null : medianMs / 1000,
    p90Seconds: p90Ms === null ? null : p90Ms / 1000,
    load: loadOf(reviewers),
    causes: causes.sort((a, b) => b.asks - a.asks),
  };
}

/** A name that only the period before knows keeps its row, so that what has stopped shows too. */
function breakDown(by: "service" | "persona" | "agent", current: Period, previous: Period | null): Breakdown {
  const now = groupBy(current.groups, (group) => group[by]);
  const before = groupBy(previous?.groups ?? [], (group) => group[by]);
  return [...new Set([...now.keys(), ...before.keys()])]
    .map((name) => ({
      name,
      ...figuresOf(sumTallies(now.get(name) ?? [])),
      previous: previous && figuresOf(sumTallies(before.get(name) ?? [])),
    }))
    .sort((a, b) => b.asks - a.asks || b.actions - a.actions || (a.name < b.name ? -1 : 1));
}

async function chart(reading: Reading, { calendar, period }: Selection): Promise<Pick<Metrics, "step" | "series">> {
  const to = Math.min(period.to, reading.now + 1);
  let { from } = period;
  if (to - from > LONGEST_PADDED_MS) {
    const { _min: first } = await reading.tx.action.aggregate({ _min: { createdAt: true } });
    from = first.createdAt ? Math.max(from, calendar.startOf(calendar.dateOf(first.createdAt.getTime()))) : to;
  }
  const { step, bins } = binsOf(calendar, { from, to });
  const parts = await readSeries(reading, bins);
  const series = bins.map((bin, index) => {
    const { actions, executes, asks, refuses, spared, asksPer100 } = figuresOf(sumTallies(parts[index] ?? []));
    return { from: iso(bin.from), to: iso(bin.to), actions, executes, asks, refuses, spared, asksPer100 };
  });
  return { step, series };
}

/** An action belongs to the period in which it was submitted, with everything that has become of it since. */
export async function getMetrics({ db }: Store, actor: Actor, query: MetricsQuery): Promise<Metrics> {
  const selection = select(actor, query);
  const shared = { scope: selection.scope, now: (await databaseNow(db)).getTime() };
  const before = periodBefore(selection.calendar, selection.period, shared.now);
  const [current, previous, charted] = await Promise.all([
    withReading(db, shared, (reading) => readPeriod(reading, selection.period)),
    before && withReading(db, shared, (reading) => readPeriod(reading, before)),
    withReading(db, shared, (reading) => chart(reading, selection)),
  ]);
  return {
    ...summarise(current),
    timeZone: query.timeZone,
    previous: previous && summarise(previous),
    ...charted,
    byService: breakDown("service", current, previous),
    byPersona: breakDown("persona", current, previous),
    byAgent: breakDown("agent", current, previous),
    reviewers: current.reviewers.map((work) => ({ name: work.name, ...loadOf([work]) })),
    sources: current.sources.slice(0, MOST_SOURCES),
  };
}
