import type { MetricsQuery } from "@/lib/contract/metrics";
import { isJsonObject } from "@/lib/domain/json";
import { Calendar } from "@/lib/domain/metrics/calendar";
import { asText, type Cell, writeCsv } from "@/lib/domain/metrics/csv";
import type { Actor } from "../actor";
import type { Store } from "../app";
import { getMetrics } from "./get-metrics";

const NAMES = ["service", "persona", "agent", "tool", "cause", "reviewer"] as const;
type About = Partial<Record<(typeof NAMES)[number] | "from" | "to", string | null>>;

/** Every number of a group of figures, by names such as `asks` and `uar.high`. */
function numbersOf(figures: object, prefix = ""): [string, number][] {
  return Object.entries(figures).flatMap(([name, value]): [string, number][] => {
    if (typeof value === "number") return [[prefix + name, value]];
    return isJsonObject(value) && name !== "previous" ? numbersOf(value, `${prefix}${name}.`) : [];
  });
}

/** The dashboard as one table with a row for each figure, ready to be filtered or pivoted. */
export async function exportMetrics(store: Store, actor: Actor, query: MetricsQuery): Promise<string> {
  const metrics = await getMetrics(store, actor, query);
  const calendar = new Calendar(query.timeZone);
  const rows: Cell[][] = [["section", "from", "to", ...NAMES, "metric", "value", "previous"]];
  const add = (section: string, about: About, figures: object, previous?: object | null): void => {
    const all: About = { ...query, from: metrics.from, to: metrics.to, ...about };
    const times = [all.from, all.to].map((time) => time && calendar.clockOf(Date.parse(time)));
    const names = NAMES.map((name) => all[name] && asText(all[name]));
    const [now, before] = [new Map(numbersOf(figures)), new Map(numbersOf(previous ?? {}))];
    for (const metric of new Set([...now.keys(), ...before.keys()]))
      rows.push([section, ...times, ...names, metric, now.get(metric), before.get(metric)]);
  };

  add("total", {}, metrics, metrics.previous);
  for (const { from, to, ...figures } of metrics.series) add(metrics.step, { from, to }, figures);
  const breakdowns = { service: metrics.byService, persona: metrics.byPersona, agent: metrics.byAgent };
  for (const [by, groups] of Object.entries(breakdowns))
    for (const group of groups) add(by, { [by]: group.name }, group, group.previous);
  for (const { cause, ...figures } of metrics.causes) {
    const previous = metrics.previous?.causes.find((each) => each.cause === cause);
    add("cause", { cause }, figures, previous);
  }
  for (const source of metrics.sources) add("source", source, source);
  for (const load of metrics.reviewers) add("reviewer", { reviewer: load.name }, load);
  return writeCsv(rows);
}
