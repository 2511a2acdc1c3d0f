"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Panel } from "@/components/ui/page";
import { Loaded, Notice } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { Text } from "@/components/ui/text";
import type { SlackMember } from "@/lib/contract/notifications";
import { useLinkSlackMember, useSlackMembers } from "@/lib/queries/notifications";

function LinkMember({ member, onClose }: { member: SlackMember; onClose(): void }): ReactNode {
  const link = useLinkSlackMember(member.userId);
  const submit = (value: (name: string) => string): void =>
    link.mutate(value("memberId").trim() || null, { onSuccess: onClose });
  return (
    <FormDialog title={`Link ${member.email}`} verb="Save" mutation={link} onSubmit={submit} onClose={onClose}>
      <Field label="Slack member ID" hint="In their Slack profile, under ⋮, Copy member ID. Empty it to unlink them.">
        <Input name="memberId" defaultValue={member.memberId ?? ""} autoComplete="off" spellCheck={false} />
      </Field>
    </FormDialog>
  );
}

export function SlackMembers(): ReactNode {
  const [linking, setLinking] = useState<SlackMember>();
  return (
    <Panel
      title="Reviewers in Slack"
      description="A click counts only if its Slack member is linked to a person who may decide that Ask. Any other is refused and logged."
    >
      <Loaded query={useSlackMembers()}>
        {({ items }) => (
          <>
            {items.every(({ memberId }) => !memberId) && (
              <Notice tone="warn">Nobody is linked yet, so nobody can decide from Slack.</Notice>
            )}
            <Table label="Reviewers in Slack" columns={["Person", "Member ID", ""]}>
              {items.map((member) => {
                const verb = member.memberId ? "Change" : "Link";
                return (
                  <tr key={member.userId}>
                    <td className="wrap-anywhere min-w-28 font-medium">
                      <Text>{member.email}</Text>
                    </td>
                    <td className="whitespace-nowrap">
                      {member.memberId ? (
                        <code>{member.memberId}</code>
                      ) : (
                        <span className="text-muted">Not linked</span>
                      )}
                    </td>
                    <td className="text-right">
                      <Button
                        variant="ghost"
                        aria-label={`${verb}: ${member.email}`}
                        onClick={() => setLinking(member)}
                      >
                        {verb}
                      </Button>
                    </td>
                  </tr>
                );
              })}
            </Table>
          </>
        )}
      </Loaded>
      {linking && <LinkMember member={linking} onClose={() => setLinking(undefined)} />}
    </Panel>
  );
}
