import type { ComponentProps, ReactNode } from "react";
import { ProposedLimits } from "@/components/risk/proposed-limits";
import { Checkbox, Field, Input, Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/states";
import { useWorkers } from "@/lib/queries/workers";
import { BACKEND_NAMES, MODE_NAMES, POLICY_NAMES, settingLabel } from "./setting-words";
import type { Draft, NumberName } from "./settings-draft";

function Group({ title, about, children }: { title: string; about: string; children: ReactNode }): ReactNode {
  return (
    <div className="grid gap-x-10 gap-y-3 border-t pt-4 lg:grid-cols-[15rem_minmax(0,1fr)]">
      <div>
        <h3 className="font-medium">{title}</h3>
        <p className="mt-0.5 text-muted text-xs">{about}</p>
      </div>
      <div className="grid items-start gap-4 sm:grid-cols-2">{children}</div>
    </div>
  );
}

interface FieldsProps {
  service: string;
  draft: Draft;
  edit(edits: Partial<Draft>): void;
}

export function SettingsFields({ service, draft, edit }: FieldsProps): ReactNode {
  const workers = useWorkers().data ?? [];
  // A worker that names no back ends takes them all.
  const unserved =
    workers.length > 0 &&
    workers.every(({ backends }) => backends.length > 0 && !backends.some(({ name }) => name === draft.backend));
  const numberInput = (name: NumberName | "run" | "day", props: ComponentProps<"input">) => (
    <Input
      type="number"
      step="any"
      min={0}
      value={draft[name]}
      onChange={({ target }) => edit({ [name]: target.value })}
      {...props}
    />
  );
  const number = (name: NumberName, unit: string, hint: string, props: ComponentProps<"input">): ReactNode => (
    <Field label={`${settingLabel(name)} (${unit})`} hint={hint}>
      {numberInput(name, props)}
    </Field>
  );
  const choice = (name: "mode" | "policy" | "backend", names: Record<string, string>, hint: string): ReactNode => (
    <Field label={settingLabel(name)} hint={hint}>
      <Select value={draft[name]} onChange={({ target }) => edit({ [name]: target.value })}>
        {Object.entries(names).map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </Select>
    </Field>
  );
  const toggle = (name: "consent" | "strictBudget" | "enforced", label: string, hint: string): ReactNode => (
    <div className="sm:col-span-2">
      <Checkbox checked={draft[name]} onChange={({ target }) => edit({ [name]: target.checked })}>
        <span className="font-medium">{label}</span>
      </Checkbox>
      <p className="pl-6 text-muted text-xs">{hint}</p>
    </div>
  );
  const limit = { required: true, disabled: !draft.enforced };
  const share = { required: true, max: 100 };
  return (
    <>
      <Group title="Routing" about="What turns an action into an Ask or a Refuse, besides τ.">
        {choice("mode", MODE_NAMES, "Shadow runs everything, and records what Sayso would have done.")}
        {number("refuseCeiling", "%", "Ask when the guard gives Refuse more than this.", {
          max: 100,
          placeholder: "The model's own",
        })}
        {choice("policy", POLICY_NAMES, "For tools that the ontology describes.")}
        {number("twoApproversAbove", "stake", "An Ask with a larger stake takes two people.", { placeholder: "Never" })}
        {toggle(
          "consent",
          settingLabel("consent"),
          "The end user's yes in chat approves an action that asks only because it cannot be undone.",
        )}
      </Group>
      <Group
        title="Tail-risk budget"
        about="A bound on the risk taken unreviewed, in the service's own unit. It is not money spent."
      >
        {toggle("enforced", "Enforce limits", "Until then charges are shown, and stop nothing.")}
        <Field label="Limit for a run">{numberInput("run", limit)}</Field>
        <Field label="Limit for an agent's day">{numberInput("day", limit)}</Field>
        <div className="sm:col-span-2">
          <ProposedLimits
            service={service}
            onUse={({ run, day }) => edit({ enforced: true, run: String(run), day: String(day) })}
          />
        </div>
        {toggle(
          "strictBudget",
          settingLabel("strictBudget"),
          "Charges doubtful actions more, so that the limit also holds for an agent that adapts.",
        )}
        {number("reviewerMiss", "%", "How often a bad action gets approved. It prices approved exposure.", share)}
      </Group>
      <Group title="Spot checks" about="A random sample that reviewers label blind. It certifies τ.">
        {number("spotCheckRate", "%", "The share of all actions that is drawn.", share)}
        {number("targetUar", "%", "Of the actions that need a person, how many may run unasked.", {
          ...share,
          min: 0.1,
          max: 50,
        })}
      </Group>
      <Group title="Guard" about="The model that scores this service.">
        {choice("backend", BACKEND_NAMES, "τ does not carry between models, so a change voids the certified one.")}
        {number("guardDeadlineSeconds", "seconds", "A later score makes the action an Ask.", {
          min: 0.05,
          max: 300,
          placeholder: "The server's",
        })}
        {unserved && (
          <div className="sm:col-span-2">
            <Notice tone="warn">No worker offers this back end, so every action would be an Ask.</Notice>
          </div>
        )}
      </Group>
    </>
  );
}
