"use client";

import type { ReactNode } from "react";
import { Field, Input } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import type { Person } from "@/lib/contract/people";
import { PERSON_ROLES } from "@/lib/domain/roles";
import { useAddPerson, useChangePerson } from "@/lib/queries/people";
import { namesIn, RoleField, ScopeField } from "./fields";

export interface PersonDialogProps {
  person: Person;
  onClose(): void;
}

function accessOf(value: (name: string) => string): Pick<Person, "role" | "services"> {
  return { role: value("role") as Person["role"], services: namesIn(value("services")) };
}

function PasswordField({ label }: { label: string }): ReactNode {
  return (
    <Field label={label} hint="At least 8 characters. Pass it on yourself: Sayso does not mail it.">
      <Input name="password" type="password" required minLength={8} autoComplete="new-password" />
    </Field>
  );
}

export function AddPerson({ onClose }: { onClose(): void }): ReactNode {
  const add = useAddPerson();
  const submit = (value: (name: string) => string): void =>
    add.mutate({ email: value("email"), password: value("password"), ...accessOf(value) }, { onSuccess: onClose });
  return (
    <FormDialog title="Add a person" verb="Add person" mutation={add} onSubmit={submit} onClose={onClose}>
      <Field label="Email">
        <Input name="email" type="email" required autoComplete="off" />
      </Field>
      <PasswordField label="Password" />
      <RoleField roles={PERSON_ROLES} initial="reviewer" />
      <ScopeField of="services" />
    </FormDialog>
  );
}

export function EditPerson({ person, onClose }: PersonDialogProps): ReactNode {
  const change = useChangePerson(person.id);
  const submit = (value: (name: string) => string): void => change.mutate(accessOf(value), { onSuccess: onClose });
  return (
    <FormDialog title={`Edit ${person.email}`} verb="Save" mutation={change} onSubmit={submit} onClose={onClose}>
      <RoleField roles={PERSON_ROLES} initial={person.role} />
      <ScopeField of="services" initial={person.services} />
      <p className="text-muted">It applies at once. A new role signs them out.</p>
    </FormDialog>
  );
}

export function ResetPassword({ person, onClose }: PersonDialogProps): ReactNode {
  const change = useChangePerson(person.id);
  const submit = (value: (name: string) => string): void =>
    change.mutate({ password: value("password") }, { onSuccess: onClose });
  return (
    <FormDialog
      title={`Reset the password of ${person.email}`}
      verb="Reset password"
      mutation={change}
      onSubmit={submit}
      onClose={onClose}
    >
      <PasswordField label="New password" />
      <p className="text-muted">They are signed out everywhere.</p>
    </FormDialog>
  );
}

export function TogglePerson({ person: { id, email, disabled }, onClose }: PersonDialogProps): ReactNode {
  const change = useChangePerson(id);
  const verb = disabled ? "Enable" : "Disable";
  const submit = (): void => change.mutate({ disabled: !disabled }, { onSuccess: onClose });
  return (
    <FormDialog
      title={`${verb} ${email}?`}
      verb={verb}
      danger={!disabled}
      mutation={change}
      onSubmit={submit}
      onClose={onClose}
    >
      <p className="text-muted">
        {disabled
          ? "They can sign in again."
          : "They are signed out, and cannot sign in. Their decisions and rules stay."}
      </p>
    </FormDialog>
  );
}
