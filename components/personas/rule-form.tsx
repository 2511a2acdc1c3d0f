import { type ReactNode, useState } from "react";
import { Reach } from "@/components/memory/reach";
import { Checkbox, Field, formValues, Input, Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import { useDebounced } from "@/components/ui/use-debounced";
import type { RuleDraft } from "@/lib/contract/memory";
import { EFFECTS, type RuleEffect } from "@/lib/domain/memory/rule";
import { useRulePreview } from "@/lib/queries/personas";
import { BoundRows } from "./bound-rows";
import { boundOf, rowOf } from "./bound-text";
import { ExpiryField, expiryOf, FormEnd, type ItemFormProps, ServiceInput } from "./form-parts";

const ALLOW_DAYS = 30;

function Preview({ persona, draft }: { persona: string; draft: RuleDraft | null }): ReactNode {
  const { data, error } = useRulePreview(persona, useDebounced(draft && JSON.stringify(draft)));
  return (
    <div role="status" className="wrap-anywhere min-h-14 rounded-md bg-raised px-3 py-2">
      {data ? (
        <>
          <Text>{data.text}</Text>
          <Reach reach={data.reach} allows={draft?.effect === "allow"} />
        </>
      ) : (
        <p className={error ? "text-bad" : "text-muted"}>
          {error?.message ?? "The rule shows here in words, with its reach on the history."}
        </p>
      )}
    </div>
  );
}

export function RuleForm({ persona, item, onSave, ...end }: ItemFormProps): ReactNode {
  const [effect, setEffect] = useState((item?.effect ?? "allow") as RuleEffect);
  const [service, setService] = useState(item?.service ?? "");
  const [tool, setTool] = useState(item?.tool ?? "");
  const [rows, setRows] = useState(item?.bounds.map(rowOf) ?? []);
  const [others, setOthers] = useState(!item || item.effect === "allow" || item.otherArguments);
  const allows = effect === "allow";
  const bounds = rows.map(boundOf);
  const names = { service: service.trim() || null, tool: tool.trim() || null };
  const complete = bounds.every((bound) => bound !== null) && (!allows || (names.service && names.tool));
  const draft: RuleDraft | null = complete
    ? { kind: "rule", effect, ...names, bounds, otherArguments: !allows && others }
    : null;
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        const expiresAt = expiryOf(formValues(event)("expires"));
        if (draft) onSave({ ...draft, expiresAt });
      }}
    >
      {item?.pinned && (
        <Notice tone="warn">
          This rule matches one call, with its secret. Once you change its arguments, it matches by these bounds alone.
        </Notice>
      )}
      <div className="grid gap-3 sm:grid-cols-[7rem_1fr_1fr_8rem]">
        <Field label="Effect">
          <Select
            className="capitalize"
            value={effect}
            onChange={({ target }) => setEffect(target.value as RuleEffect)}
          >
            {EFFECTS.map((each) => (
              <option key={each}>{each}</option>
            ))}
          </Select>
        </Field>
        <Field label="Service">
          <ServiceInput
            required={allows}
            placeholder={allows ? "billing" : "Every service"}
            value={service}
            onChange={({ target }) => setService(target.value)}
          />
        </Field>
        <Field label="Tool">
          <Input
            required={allows}
            maxLength={200}
            placeholder={allows ? "refund" : "Every tool"}
            value={tool}
            onChange={({ target }) => setTool(target.value)}
          />
        </Field>
        <ExpiryField item={item} days={allows && !item ? ALLOW_DAYS : undefined} />
      </div>
      <BoundRows rows={rows} allows={allows} onChange={setRows} />
      {allows ? (
        <p className="text-muted text-xs">
          A call with an argument that is not listed here is not allowed by this rule.
        </p>
      ) : (
        <Checkbox checked={others} onChange={({ target }) => setOthers(target.checked)}>
          Whatever other arguments the call has
        </Checkbox>
      )}
      <Preview persona={persona} draft={draft} />
      <FormEnd {...end} />
    </form>
  );
}
