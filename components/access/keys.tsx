"use client";

import { KeyRound, Plus } from "lucide-react";
import { type ComponentType, type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { Empty, Loaded } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import type { ApiKey } from "@/lib/contract/people";
import { useKeys } from "@/lib/queries/people";
import { ROLE_WORDS, Scope } from "./fields";
import { CreateKey, type KeyDialogProps, LimitKey, RevokeKey, RotateKey } from "./key-dialogs";

function Row({ apiKey, show }: { apiKey: ApiKey; show(dialog: ReactNode): void }): ReactNode {
  const { name, hint, revokedAt, graceUntil } = apiKey;
  const control = (verb: string, Form: ComponentType<KeyDialogProps>): ReactNode => (
    <Button
      variant="ghost"
      aria-label={`${verb}: ${name}`}
      onClick={() => show(<Form apiKey={apiKey} onClose={() => show(null)} />)}
    >
      {verb}
    </Button>
  );
  return (
    <tr className="whitespace-nowrap">
      <td>
        <p className={`wrap-anywhere min-w-32 whitespace-normal ${revokedAt ? "text-muted" : "font-medium"}`}>
          <Text>{name}</Text>
        </p>
        <p className="text-muted text-xs">
          <code>{hint}…</code>
          {graceUntil && (
            <span className="ml-2 text-warn">
              The old secret ends <RelativeTime at={graceUntil} />
            </span>
          )}
        </p>
      </td>
      <td>{ROLE_WORDS[apiKey.role][0]}</td>
      <td>
        <Scope names={apiKey.services} />
      </td>
      <td>
        <Scope names={apiKey.personas} />
      </td>
      <td className="text-muted">
        <RelativeTime at={apiKey.createdAt} />
      </td>
      <td className="text-right">
        {revokedAt ? (
          <Badge>
            Revoked <RelativeTime at={revokedAt} />
          </Badge>
        ) : (
          <>
            {control("Limit", LimitKey)}
            {control("Rotate", RotateKey)}
            {control("Revoke", RevokeKey)}
          </>
        )}
      </td>
    </tr>
  );
}

export function Keys(): ReactNode {
  const [dialog, show] = useState<ReactNode>(null);
  const create = (
    <Button variant="primary" onClick={() => show(<CreateKey onClose={() => show(null)} />)}>
      <Plus aria-hidden /> Create a key
    </Button>
  );
  return (
    <Page
      title="Keys"
      description="For agents and scripts. Give each its own, since a key owns its runs and its budget."
      actions={create}
    >
      <Loaded query={useKeys()}>
        {(keys) =>
          keys.length === 0 ? (
            <Empty icon={KeyRound} title="No keys yet">
              Create one to connect your first agent.
            </Empty>
          ) : (
            <Table stacks label="Keys" columns={["Key", "Role", "Services", "Personas", "Created", ""]}>
              {keys.map((apiKey) => (
                <Row key={apiKey.id} apiKey={apiKey} show={show} />
              ))}
            </Table>
          )
        }
      </Loaded>
      {dialog}
    </Page>
  );
}
