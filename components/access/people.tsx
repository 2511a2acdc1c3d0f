"use client";

import { Plus } from "lucide-react";
import { type ComponentType, type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import type { Person } from "@/lib/contract/people";
import { usePeople } from "@/lib/queries/people";
import { useMe } from "@/lib/queries/session";
import { ROLE_WORDS, Scope } from "./fields";
import { AddPerson, EditPerson, type PersonDialogProps, ResetPassword, TogglePerson } from "./person-dialogs";

function Row({ person, show }: { person: Person; show(dialog: ReactNode): void }): ReactNode {
  const isMe = useMe().id === person.id;
  const control = (name: string, Form: ComponentType<PersonDialogProps>): ReactNode => (
    <Button
      variant="ghost"
      aria-label={`${name}: ${person.email}`}
      onClick={() => show(<Form person={person} onClose={() => show(null)} />)}
    >
      {name}
    </Button>
  );
  return (
    <tr className="whitespace-nowrap">
      <td>
        <span className={person.disabled ? "mr-2 text-muted" : "mr-2 font-medium"}>
          <Text>{person.email}</Text>
        </span>
        {isMe && <Badge tone="accent">You</Badge>}
        {person.disabled && <Badge>Disabled</Badge>}
      </td>
      <td>{ROLE_WORDS[person.role][0]}</td>
      <td>
        <Scope names={person.services} />
      </td>
      <td className="text-muted">
        <RelativeTime at={person.createdAt} />
      </td>
      <td className="text-right">
        {control("Edit", EditPerson)}
        {control("Reset password", ResetPassword)}
        {control(person.disabled ? "Enable" : "Disable", TogglePerson)}
      </td>
    </tr>
  );
}

export function People(): ReactNode {
  const [dialog, show] = useState<ReactNode>(null);
  const add = (
    <Button variant="primary" onClick={() => show(<AddPerson onClose={() => show(null)} />)}>
      <Plus aria-hidden /> Add a person
    </Button>
  );
  return (
    <Page title="People" description="Who can sign in, and what they may do." actions={add}>
      <Loaded query={usePeople()}>
        {(people) => (
          <Table stacks label="People" columns={["Email", "Role", "Services", "Added", ""]}>
            {people.map((person) => (
              <Row key={person.id} person={person} show={show} />
            ))}
          </Table>
        )}
      </Loaded>
      {dialog}
    </Page>
  );
}
