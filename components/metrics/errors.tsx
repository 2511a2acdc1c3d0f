import type { ReactNode } from "react";
import { counted } from "@/components/services/figures";
import { Panel } from "@/components/ui/page";
import type { Metrics } from "@/lib/contract/metrics";
import type { Estimate } from "@/lib/domain/calibration/binomial";
import { Figure, To } from "./figure";
import { formatValue } from "./words";

const ERRORS = [
  {
    label: "Missed Asks (UAR)",
    rate: "uar",
    errors: "misses",
    sample: "needed",
    words: ["that needed a person", "ran"],
  },
  {
    label: "Needless Asks (OAR)",
    rate: "oar",
    errors: "needless",
    sample: "harmless",
    words: ["that could run unasked", "asked"],
  },
] as const;

/** On a scale from none to all. */
function Interval({ rate, low, high }: Estimate): ReactNode {
  return (
    <span aria-hidden className="relative my-2 block h-2 rounded-full bg-raised">
      <span
        className="absolute inset-y-0 rounded-full bg-accent/35"
        style={{ left: `${low * 100}%`, right: `${100 - high * 100}%` }}
      />
      <span className="absolute -inset-y-1 w-0.5 rounded-full bg-accent" style={{ left: `${rate * 100}%` }} />
    </span>
  );
}

export function Errors({ metrics }: { metrics: Metrics }): ReactNode {
  return (
    <Panel
      title="Missed and needless Asks"
      description="From blind spot checks. Read both: either alone can be driven to zero."
    >
      <dl className="flex flex-col gap-5">
        {ERRORS.map(({ label, rate, errors, sample, words: [which, did] }) => {
          const estimate = metrics[rate];
          return (
            <Figure
              key={rate}
              label={label}
              unit="share"
              value={estimate?.rate}
              before={metrics.previous?.[rate]?.rate}
              behind={{ count: errors }}
            >
              {estimate ? (
                <>
                  <Interval {...estimate} />
                  90% interval: {formatValue(estimate.low, "share")} to {formatValue(estimate.high, "share")}. Of{" "}
                  <To count={sample}>{counted(metrics[sample], "check")}</To> {which}, {formatValue(metrics[errors])}{" "}
                  {did}.
                </>
              ) : (
                `No spot check ${which} has been labelled in this period.`
              )}
            </Figure>
          );
        })}
      </dl>
      {metrics.foundWrong > 0 && (
        <p className="text-muted">
          Apart from spot checks, reviewers found{" "}
          <To count="foundWrong">{counted(metrics.foundWrong, "unasked action")}</To> wrong.
        </p>
      )}
    </Panel>
  );
}
