import type { ReactNode } from "react";
import { FoldedText } from "@/components/ui/folded-text";
import { Text } from "@/components/ui/text";
import type { UndoStep } from "@/lib/domain/reversibility/search";
import { maskArgs } from "@/lib/domain/secrets";

/** The calls of an undo plan, in the order in which they would run. */
export function UndoSteps({ steps }: { steps: UndoStep[] }): ReactNode {
  if (steps.length === 0) return null;
  return (
    <ol aria-label="Undo steps" className="divide-y rounded-lg border">
      {steps.map((step, place) => (
        <li key={place} className="flex min-w-0 flex-col gap-1.5 p-3">
          <div className="flex flex-wrap items-baseline justify-between gap-x-3">
            <span className="wrap-anywhere font-medium font-mono text-[13px]">
              {steps.length > 1 && <span className="mr-2 text-muted">{place + 1}</span>}
              <Text>{step.tool}</Text>
            </span>
            <span className="text-muted text-xs tabular-nums">
              φ {step.phi}
              {step.loss > 0 && ` · loss ${step.loss} (${step.lossClass?.replaceAll("_", " ")})`}
            </span>
          </div>
          <dl className="grid grid-cols-[fit-content(45%)_1fr] gap-x-3 gap-y-0.5 font-mono text-xs empty:hidden">
            {Object.entries(maskArgs(step.args)).map(([name, value]) => (
              <div key={name} className="contents">
                <dt className="wrap-anywhere text-muted">
                  <Text>{name}</Text>
                </dt>
                <dd className="wrap-anywhere min-w-0">
                  <FoldedText characters={160}>{JSON.stringify(value)}</FoldedText>
                </dd>
              </div>
            ))}
          </dl>
          {step.missing.length > 0 && (
            <p className="wrap-anywhere text-warn text-xs">
              Not known yet: <Text>{step.missing.join(", ")}</Text>
            </p>
          )}
        </li>
      ))}
    </ol>
  );
}
