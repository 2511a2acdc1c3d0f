"use client";

import type { ReactNode, Ref } from "react";
import { UndoPlan } from "@/components/risk/undo-plan";
import { Field, Input, Textarea } from "@/components/ui/field";
import { Panel } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { readJson } from "@/lib/contract/exact-json";
import { isJsonObject, type JsonObject } from "@/lib/domain/json";
import { formatAmount } from "@/lib/domain/money";
import { type Assessment, assess } from "@/lib/domain/reversibility/assess";
import type { Ontology } from "@/lib/domain/reversibility/ontology";

/** As typed. */
export interface Trial {
  tool: string;
  args: string;
  state: string;
}

function objectOf(label: string, text: string): JsonObject {
  try {
    const value = readJson(text.trim() || "{}");
    if (isJsonObject(value)) return value;
  } catch (error) {
    throw new Error(`${label}: ${(error as Error).message}`);
  }
  throw new Error(`${label}: give a JSON object, such as {"id": 7}.`);
}

function Verdict({ ontology, trial }: { ontology: Ontology; trial: Trial }): ReactNode {
  let result: Assessment;
  try {
    const call = { tool: trial.tool.trim(), args: objectOf("Arguments", trial.args) };
    result = assess(ontology, [call], objectOf("State", trial.state), new Date());
  } catch (error) {
    return <Notice tone="warn">{(error as Error).message}</Notice>;
  }
  const figures = {
    φ: result.phi,
    Stake: result.stake === null ? "Invalid" : formatAmount(result.stake),
    Gate: result.annotated ? (result.passes ? "Passes" : "Stops it") : "Not gated",
  };
  return (
    <>
      <dl className="grid grid-cols-3 gap-3">
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt className="text-muted text-xs">{name}</dt>
            <dd className="wrap-anywhere font-semibold tabular-nums">{figure}</dd>
          </div>
        ))}
      </dl>
      <UndoPlan action={{ reversibility: result }} />
    </>
  );
}

interface TryActionProps {
  /** Null while the source has errors. */
  ontology: Ontology | null;
  trial: Trial;
  onChange(trial: Trial): void;
  ref: Ref<HTMLInputElement>;
}

export function TryAction({ ontology, trial, onChange, ref }: TryActionProps): ReactNode {
  const bind = (
    name: keyof Trial,
  ): { value: string; spellCheck: false; className: string; onChange(event: { target: { value: string } }): void } => ({
    value: trial[name],
    spellCheck: false,
    className: "font-mono md:text-[13px]!",
    onChange: ({ target }) => onChange({ ...trial, [name]: target.value }),
  });
  return (
    <Panel title="Try an action" description="Against the source as it stands here. Nothing is submitted.">
      <Field label="Tool">
        <Input ref={ref} autoCapitalize="off" placeholder="refund" {...bind("tool")} />
      </Field>
      <Field label="Arguments">
        <Textarea rows={4} placeholder='{"amount": 60}' {...bind("args")} />
      </Field>
      <Field label="State">
        <Textarea rows={2} placeholder='{"order": {"status": "paid"}}' {...bind("state")} />
      </Field>
      <section aria-label="Result" className="flex flex-col gap-3 border-t pt-4">
        {ontology && trial.tool.trim() ? (
          <Verdict ontology={ontology} trial={trial} />
        ) : (
          <p className="text-muted">
            {ontology ? "Name a tool to see its undo plan and stake." : "Mend the source’s errors first."}
          </p>
        )}
      </section>
    </Panel>
  );
}
