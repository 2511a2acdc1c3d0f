"use client";

import clsx from "clsx";
import { Braces, Eye, List } from "lucide-react";
import { type ReactNode, useContext, useId } from "react";
import { Button } from "@/components/ui/button";
import { Select, Textarea } from "@/components/ui/field";
import { Text } from "@/components/ui/text";
import { parameterOf } from "@/lib/domain/grounding";
import { fieldOf, type JsonObject } from "@/lib/domain/json";
import { maskArgs } from "@/lib/domain/secrets";
import type { ProposedCall } from "@/lib/domain/snapshot";
import { shorten } from "@/lib/domain/wording";
import { SecretsContext, useMask } from "../card/secrets";
import { draftProblems, type EditDraft, type EditField, fieldsOf, jsonOf } from "./edit-draft";

const TEXT_BOX =
  "field-sizing-content max-h-48 min-h-11 w-full resize-none font-mono aria-invalid:border-bad max-md:py-2 md:min-h-8";

interface FieldEditorProps {
  field: EditField;
  parameter: JsonObject;
  hidden: boolean;
  problems: string[];
  onChange(text: string): void;
}

function FieldEditor({ field, parameter, hidden, problems, onChange }: FieldEditorProps): ReactNode {
  const id = useId();
  const { toggle: reveal } = useContext(SecretsContext);
  const { enum: allowed, description } = parameter;
  const choices = field.plain && Array.isArray(allowed) && allowed.filter((choice) => typeof choice === "string");
  const hint = problems.join(" ") || (typeof description === "string" && shorten(description, 140));
  const control = {
    id,
    value: field.text,
    "aria-invalid": problems.length > 0,
    "aria-describedby": hint ? `${id}-hint` : undefined,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  return (
    <div className="grid gap-x-3 gap-y-1 lg:grid-cols-[9rem_minmax(0,1fr)]">
      <label htmlFor={id} className="wrap-anywhere text-[13px] text-muted lg:pt-1.5">
        <Text>{shorten(field.name, 80)}</Text>
      </label>
      {hidden ? (
        <Button className="w-fit" onClick={reveal}>
          <Eye aria-hidden />
          Reveal secrets to edit
        </Button>
      ) : choices ? (
        <Select {...control} className="font-mono">
          {[...new Set([...choices, field.text])].map((choice) => (
            <option key={choice} value={choice}>
              {choice}
            </option>
          ))}
        </Select>
      ) : (
        <Textarea {...control} rows={1} spellCheck={false} autoCapitalize="off" className={TEXT_BOX} />
      )}
      {hint && (
        <p
          id={`${id}-hint`}
          className={clsx("text-xs lg:col-start-2", problems.length > 0 ? "text-bad" : "text-muted")}
        >
          <Text>{hint}</Text>
        </p>
      )}
    </div>
  );
}

interface ArgumentEditorProps {
  call: ProposedCall;
  draft: EditDraft;
  /** Each starts with the argument that it is about, such as `args.amount: `. */
  problems: string[];
  onChange(draft: EditDraft): void;
}

export function ArgumentEditor({ call, draft, problems, onChange }: ArgumentEditorProps): ReactNode {
  const { revealed, toggle: reveal } = useContext(SecretsContext);
  const mask = useMask();
  const masked = maskArgs(call.args);
  const holdsSecret = (name: string): boolean => {
    const text = JSON.stringify(fieldOf(call.args, name) ?? null);
    return !revealed && (text !== JSON.stringify(fieldOf(masked, name) ?? null) || mask(text) !== text);
  };
  const anyHidden = Object.keys(call.args).some(holdsSecret);
  const fields = typeof draft === "string" ? [] : draft;
  const isAbout = (problem: string, { name }: EditField): boolean =>
    problem.startsWith(`args.${name}:`) || problem.startsWith(`args.${name}.`);
  const general = problems.filter((problem) => !fields.some((field) => isAbout(problem, field)));
  return (
    <div className="flex flex-col gap-2">
      {fields.map((field) => (
        <FieldEditor
          key={field.name}
          field={field}
          parameter={parameterOf(call, field.name)}
          hidden={holdsSecret(field.name)}
          problems={problems
            .filter((problem) => isAbout(problem, field))
            .map((problem) => problem.replace(/^args\./, ""))}
          onChange={(text) => onChange(fields.map((other) => (other === field ? { ...field, text } : other)))}
        />
      ))}
      {typeof draft === "string" && !anyHidden && (
        <Textarea
          aria-label="Arguments as JSON"
          aria-invalid={problems.length > 0}
          spellCheck={false}
          autoCapitalize="off"
          className={TEXT_BOX}
          value={draft}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
      <div className="flex items-start justify-between gap-3">
        <div role="status" className="wrap-anywhere self-center text-bad text-xs">
          {general.map((problem) => (
            <p key={problem}>
              <Text>{problem}</Text>
            </p>
          ))}
          <span className="sr-only">{problems.filter((problem) => !general.includes(problem)).join(" ")}</span>
        </div>
        {typeof draft === "string" && !anyHidden ? (
          <Button variant="ghost" disabled={draftProblems(draft).length > 0} onClick={() => onChange(fieldsOf(draft))}>
            <List aria-hidden />
            Edit as fields
          </Button>
        ) : (
          <Button
            variant="ghost"
            onClick={() => {
              if (anyHidden) reveal();
              onChange(jsonOf(draft));
            }}
          >
            <Braces aria-hidden />
            {anyHidden ? "Reveal secrets and edit as JSON" : "Edit as JSON"}
          </Button>
        )}
      </div>
    </div>
  );
}
