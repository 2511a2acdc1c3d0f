import type { ReactNode } from "react";
import type { TauPoint, Tuning } from "@/lib/contract/tuning";
import { estimate } from "@/lib/domain/calibration/binomial";
import { counted, formatCount, formatShare } from "../figures";

/** With fewer checks than this a rate would mislead, so the count is shown. */
const CHECKS_FOR_A_RATE = 10;
/** A shorter stretch says nothing of a whole day. */
const LEAST_DAYS = 1 / 24;

function Figure({ name, value, children }: { name: string; value: string; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0 bg-surface p-3">
      <dt className="text-muted text-xs">{name}</dt>
      <dd className="mt-0.5 font-semibold text-xl tabular-nums tracking-tight">{value}</dd>
      <dd className="min-h-8 text-muted text-xs">{children}</dd>
    </div>
  );
}

function ErrorRate({
  name,
  errors,
  checks,
  kind,
}: {
  name: string;
  errors: number;
  checks: number;
  kind: string;
}): ReactNode {
  const found = estimate(errors, checks);
  if (!found)
    return (
      <Figure name={name} value="Unknown">
        No spot check yet that {kind}
      </Figure>
    );
  return (
    <Figure name={name} value={checks < CHECKS_FOR_A_RATE ? `${errors} of ${checks}` : formatShare(found.rate)}>
      Likely {formatShare(found.low)} to {formatShare(found.high)}, from {counted(checks, "check")} that {kind}
    </Figure>
  );
}

/** What the τ under the hand would have done. */
export function Outcomes({
  tuning,
  point,
  inForce,
}: {
  tuning: Tuning;
  point: TauPoint;
  inForce: TauPoint;
}): ReactNode {
  const { actions, days, checks } = tuning;
  const daily = days >= LEAST_DAYS;
  const asksOf = ({ asks }: TauPoint): string => formatCount(daily ? Number((asks / days).toPrecision(3)) : asks);
  return (
    <dl className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line lg:grid-cols-4">
      <Figure name={daily ? "Asks a day" : "Asks"} value={asksOf(point)}>
        {formatCount(point.asks)} of {counted(actions, "action")}
        {days < 1 && (daily ? ", scaled up from less than a day" : ", too recent for a daily figure")}
        {point !== inForce && `. Now ${asksOf(inForce)}`}
      </Figure>
      <Figure name="Would flip" value={formatCount(point.toAsk + point.toExecute)}>
        {point === inForce
          ? "Move τ to compare"
          : `${formatCount(point.toAsk)} to Ask, ${formatCount(point.toExecute)} to Execute`}
      </Figure>
      <ErrorRate name="Needless Asks (OAR)" errors={point.needlessAsks} checks={checks.couldRun} kind="could run" />
      <ErrorRate name="Missed Asks (UAR)" errors={point.misses} checks={checks.needed} kind="needed a person" />
    </dl>
  );
}
