"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, Select } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import type { ApiKey, CreatedKey } from "@/lib/contract/people";
import { ROLES, type Role } from "@/lib/domain/roles";
import { useChangeKey, useCreateKey, useRevokeKey, useRotateKey } from "@/lib/queries/people";
import { namesIn, RoleField, ScopeField } from "./fields";

const GRACE = { "At once": 0, "In 1 hour": 3_600, "In 24 hours": 86_400, "In 7 days": 604_800 };

export interface KeyDialogProps {
  apiKey: ApiKey;
  onClose(): void;
}

function ShownOnce({ created, onClose }: { created: CreatedKey; onClose(): void }): ReactNode {
  return (
    <Dialog open title={`Copy the key for ${created.name}`} onClose={onClose}>
      <p className="text-muted">
        It is shown only now. Give it to the program as <code>SAYSO_KEY</code>.
      </p>
      <CodeBlock label="key">{created.key}</CodeBlock>
      <Button variant="primary" className="self-end" onClick={onClose}>
        Done
      </Button>
    </Dialog>
  );
}

function LimitFields({ apiKey }: { apiKey?: ApiKey }): ReactNode {
  return (
    <>
      <ScopeField of="services" initial={apiKey?.services} />
      <ScopeField of="personas" initial={apiKey?.personas} />
      <Field label="Default persona" hint="Optional. For an action that names none.">
        <Input name="persona" placeholder={apiKey?.persona} autoComplete="off" />
      </Field>
    </>
  );
}

function limitsOf(value: (name: string) => string): { services: string[]; personas: string[]; persona?: string } {
  const persona = value("persona").trim() || undefined;
  return { services: namesIn(value("services")), personas: namesIn(value("personas")), persona };
}

export function CreateKey({ onClose }: { onClose(): void }): ReactNode {
  const create = useCreateKey();
  if (create.data) return <ShownOnce created={create.data} onClose={onClose} />;
  const submit = (value: (name: string) => string): void =>
    create.mutate({ name: value("name").trim(), role: value("role") as Role, ...limitsOf(value) });
  return (
    <FormDialog title="Create a key" verb="Create key" mutation={create} onSubmit={submit} onClose={onClose}>
      <Field label="Name" hint="Reviewers see it on each action, such as support-agent.">
        <Input name="name" required maxLength={200} autoComplete="off" />
      </Field>
      <RoleField roles={ROLES} initial="agent" />
      <LimitFields />
    </FormDialog>
  );
}

export function LimitKey({ apiKey, onClose }: KeyDialogProps): ReactNode {
  const change = useChangeKey(apiKey.id);
  const submit = (value: (name: string) => string): void => change.mutate(limitsOf(value), { onSuccess: onClose });
  return (
    <FormDialog title={`Limit ${apiKey.name}`} verb="Save" mutation={change} onSubmit={submit} onClose={onClose}>
      <LimitFields apiKey={apiKey} />
    </FormDialog>
  );
}

export function RotateKey({ apiKey, onClose }: KeyDialogProps): ReactNode {
  const rotate = useRotateKey(apiKey.id);
  if (rotate.data) return <ShownOnce created={rotate.data} onClose={onClose} />;
  const submit = (value: (name: string) => string): void => rotate.mutate({ graceSeconds: Number(value("grace")) });
  return (
    <FormDialog title={`Rotate ${apiKey.name}`} verb="Rotate key" mutation={rotate} onSubmit={submit} onClose={onClose}>
      <p className="text-muted">It gets a new secret, and keeps its runs, its waiting Asks and its budget.</p>
      <Field label="The old secret stops working" hint="If it has leaked, choose at once.">
        <Select name="grace">
          {Object.entries(GRACE).map(([words, seconds]) => (
            <option key={seconds} value={seconds}>
              {words}
            </option>
          ))}
        </Select>
      </Field>
    </FormDialog>
  );
}

export function RevokeKey({ apiKey, onClose }: KeyDialogProps): ReactNode {
  const revoke = useRevokeKey(apiKey.id);
  const submit = (): void => revoke.mutate(undefined, { onSuccess: onClose });
  return (
    <FormDialog
      title={`Revoke ${apiKey.name}?`}
      verb="Revoke key"
      danger
      mutation={revoke}
      onSubmit={submit}
      onClose={onClose}
    >
      <p className="text-muted">It stops working at once and for good, even for actions that are already approved.</p>
    </FormDialog>
  );
}
