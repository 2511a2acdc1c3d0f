import { type ReactNode, useState } from "react";
import { Group, NearMisses, Sentences } from "@/components/memory/lists";
import { Button } from "@/components/ui/button";
import { Field, formValues, Input, Textarea } from "@/components/ui/field";
import { Panel } from "@/components/ui/page";
import { ErrorNotice, Notice } from "@/components/ui/states";
import { validate } from "@/lib/contract/errors";
import { readJson } from "@/lib/contract/exact-json";
import { type Trial, type TrialRequest, trialRequest } from "@/lib/contract/memory";
import { useTrial } from "@/lib/queries/personas";
import { ServiceInput } from "./form-parts";
import { ItemLink } from "./item-parts";

const OUTCOMES = {
  allow: ["good", "A rule allows it. The guard’s Refuse and the budget still apply."],
  ask: ["warn", "A rule makes it ask."],
  refuse: ["bad", "A rule refuses it."],
  none: ["neutral", "No rule matches, so the guard decides."],
} as const;

function Result({ trial, onOpen }: { trial: Trial; onOpen(id: string): void }): ReactNode {
  const [tone, words] = OUTCOMES[trial.effect ?? "none"];
  return (
    <>
      <Notice tone={tone}>{words}</Notice>
      <Group title="Rules that match">
        {trial.rules.map((rule) => (
          <li key={rule.id}>
            <ItemLink item={rule} onOpen={onOpen} />
          </li>
        ))}
      </Group>
      <NearMisses misses={trial.nearMisses} />
      <Sentences title="What the guard would read" sentences={trial.sentences} />
    </>
  );
}

function requestOf(value: (name: string) => string): TrialRequest | Error {
  try {
    const action = { tool: value("tool").trim(), args: readJson(value("args").trim() || "{}") };
    return validate(trialRequest, { service: value("service"), task: value("task"), action });
  } catch (error) {
    return error as Error;
  }
}

/** The result follows the persona, so it changes as rules do. */
export function TryBox({ persona, onOpen }: { persona: string; onOpen(id: string): void }): ReactNode {
  const [request, setRequest] = useState<TrialRequest | Error | null>(null);
  const { data, error } = useTrial(persona, request instanceof Error ? null : request);
  return (
    <Panel title="Try an action" description="Nothing is submitted or stored.">
      <form
        aria-label="Try an action"
        className="flex flex-col gap-3"
        onSubmit={(event) => setRequest(requestOf(formValues(event)))}
      >
        <div className="grid grid-cols-2 gap-3">
          <Field label="Service">
            <ServiceInput name="service" required placeholder="billing" />
          </Field>
          <Field label="Tool">
            <Input name="tool" required placeholder="refund" />
          </Field>
        </div>
        <Field label="Arguments">
          <Textarea
            name="args"
            rows={3}
            spellCheck={false}
            className="font-mono"
            placeholder={'{"order": 1009, "amount": 60}'}
          />
        </Field>
        <Field label="Task">
          <Input name="task" placeholder="Optional" />
        </Field>
        <Button type="submit" className="self-start">
          Try it
        </Button>
      </form>
      <ErrorNotice error={request instanceof Error ? request : error} />
      {data && <Result trial={data} onOpen={onOpen} />}
    </Panel>
  );
}
