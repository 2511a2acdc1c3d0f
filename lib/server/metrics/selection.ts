import { SaysoError } from "@/lib/contract/errors";
import type { MetricsQuery } from "@/lib/contract/metrics";
import { Calendar, type Range } from "@/lib/domain/metrics/calendar";
import { readPeriod } from "@/lib/domain/metrics/period";
import { type Actor, authorize } from "../actor";
import { Prisma } from "../db/generated/client";

export interface Selection {
  calendar: Calendar;
  period: Range;
  /** A condition on the columns `service`, `persona` and `agent` of a row `a`. */
  scope: Prisma.Sql;
}

function among(column: string, named: string | undefined, allowed: string[] = []): Prisma.Sql {
  const field = Prisma.raw(`a.${column}`);
  if (named !== undefined) return Prisma.sql`${field} = ${named}`;
  return allowed.length > 0 ? Prisma.sql`${field} = ANY(${allowed}::text[])` : Prisma.sql`TRUE`;
}

/** The actions that a query names, among those that the actor may measure. */
export function select(actor: Actor, { service, persona, agent, timeZone, ...bounds }: MetricsQuery): Selection {
  authorize(actor, "measure", { service, persona });
  const calendar = new Calendar(timeZone);
  const period = readPeriod(calendar, bounds);
  if (period.from > period.to) throw new SaysoError("invalid", "from: must not be later than to", { field: "from" });
  const conditions = [
    among("service", service, actor.services),
    among("persona", persona, actor.personas),
    among("agent", agent),
  ];
  return { calendar, period, scope: Prisma.join(conditions, " AND ") };
}
