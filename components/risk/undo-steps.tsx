import type { ReactNode } from "react";
import { Text } from "@/components/ui/text";
import type { Json } from "@/lib/domain/json";
import type { UndoStep } from "@/lib/domain/reversibility/search";
import { maskArgs } from "@/lib/domain/secrets";

const SHOWN_CHARACTERS = 160;

function Value({ value }: { value: Json }): ReactNode {
  const text = JSON.stringify(value);
  if (text.length <= SHOWN_CHARACTERS) return <Text>{text}</Text>;
  return (
    <details className="group">
      <summary className="list-none">
        <span className="group-open:hidden">
          <Text>{text.slice(0, SHOWN_CHARACTERS)}</Text>…{" "}
        </span>
        <span className="font-sans text-accent">{text.length - SHOWN_CHARACTERS} more characters</span>
      </summary>
      <Text>{text}</Text>
    </details>
  );
}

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
                  <Value value={value} />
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
