"use client";

import { BookUser, Plus } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, formValues, Input } from "@/components/ui/field";
import { Page } from "@/components/ui/page";
import { Empty, ErrorNotice, Loaded } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import type { Persona } from "@/lib/contract/memory";
import { counted } from "@/lib/domain/memory/precedent";
import { path } from "@/lib/queries/api";
import { useChangePersona, usePersonas } from "@/lib/queries/personas";

function NewPersona({ onClose }: { onClose(): void }): ReactNode {
  const router = useRouter();
  const create = useChangePersona();
  const onSuccess = ({ name }: Persona): void => router.push(path`/personas/${name}`);
  return (
    <Dialog open onClose={onClose} title="New persona">
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => create.mutate({ name: formValues(event)("name") }, { onSuccess })}
      >
        <Field label="Name" hint="An agent sends this as its persona, or its key sets it.">
          <Input name="name" required maxLength={200} placeholder="support" autoComplete="off" />
        </Field>
        <ErrorNotice error={create.error} />
        <Button type="submit" variant="primary" className="self-end" disabled={create.isPending || create.isSuccess}>
          Create
        </Button>
      </form>
    </Dialog>
  );
}

function PersonaRow({ persona: { name, preset, rules, notes, precedents } }: { persona: Persona }): ReactNode {
  return (
    <li className="relative flex items-center gap-4 px-4 py-3 hover:bg-canvas">
      <div className="min-w-0 flex-1">
        <Link
          prefetch={false}
          href={path`/personas/${name}`}
          className="block truncate font-medium after:absolute after:inset-0"
        >
          <Text>{name}</Text>
        </Link>
        <p className="mt-0.5 text-muted text-xs">
          {counted(rules, "rule")} · {counted(notes, "note")} · {counted(precedents, "precedent")}
        </p>
      </div>
      <Badge>
        <span className="capitalize">{preset}</span>
      </Badge>
    </li>
  );
}

export function PersonasScreen(): ReactNode {
  const personas = usePersonas();
  const [creating, setCreating] = useState(false);
  const create = (
    <Button variant="primary" onClick={() => setCreating(true)}>
      <Plus aria-hidden />
      New persona
    </Button>
  );
  return (
    <Page title="Personas" description="Whose preferences apply, and what Sayso remembers for each." actions={create}>
      <Loaded query={personas}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon={BookUser} title="No personas yet">
              One is made with an agent’s first action.
            </Empty>
          ) : (
            <ul aria-label="Personas" className="divide-y overflow-hidden rounded-xl border">
              {items.map((persona) => (
                <PersonaRow key={persona.name} persona={persona} />
              ))}
            </ul>
          )
        }
      </Loaded>
      {creating && <NewPersona onClose={() => setCreating(false)} />}
    </Page>
  );
}
