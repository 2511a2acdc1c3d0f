import Link from "next/link";
import { type ReactNode, useState } from "react";
import { Group } from "@/components/memory/lists";
import { Button, ButtonLink } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { ErrorNotice, Loaded } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import type { MemoryRecord } from "@/lib/contract/memory";
import { counted } from "@/lib/domain/memory/precedent";
import { path, queryString } from "@/lib/queries/api";
import { useChangeMemory, useMemoryRecord, useRevokeMemory } from "@/lib/queries/personas";
import { EffectBadge, ItemFacts } from "./item-parts";
import { NoteForm } from "./note-form";
import { RuleForm } from "./rule-form";

const TITLES = { rule: "Rule", note: "Note", precedent: "Precedent" };

function Allowed({ item: { id, effect, allowed, allowedCount } }: { item: MemoryRecord }): ReactNode {
  if (allowedCount === 0) return effect === "allow" && <p className="text-muted">It has not spared an Ask.</p>;
  return (
    <>
      <Group title={`It allowed ${counted(allowedCount, "action")} that would have asked`}>
        {allowed.map((action) => (
          <li key={action.id} className="flex items-baseline justify-between gap-3">
            <Link prefetch={false} href={path`/inbox/${action.id}`} className="min-h-6 hover:underline">
              <Text>{action.text}</Text>
            </Link>
            <span className="text-muted text-xs">
              <RelativeTime at={action.at} />
            </span>
          </li>
        ))}
      </Group>
      <ButtonLink className="self-start" href={`/history${queryString({ ruleId: id })}`}>
        See them in the history
      </ButtonLink>
    </>
  );
}

function Controls({ item, onEdit }: { item: MemoryRecord; onEdit(): void }): ReactNode {
  const [change, revoke] = [useChangeMemory(item.persona), useRevokeMemory(item.persona)];
  const [confirming, setConfirming] = useState(false);
  return (
    <>
      <ErrorNotice error={change.error ?? revoke.error} />
      <div className="flex flex-wrap items-center justify-end gap-2 border-t pt-4">
        {confirming && <p className="mr-auto">It stops applying at once, and cannot be brought back.</p>}
        <Button
          variant="danger"
          className={confirming ? undefined : "mr-auto"}
          disabled={revoke.isPending}
          onClick={() => (confirming ? revoke.mutate(item.id) : setConfirming(true))}
        >
          {confirming ? "Revoke it" : "Revoke"}
        </Button>
        {confirming && <Button onClick={() => setConfirming(false)}>Keep it</Button>}
        {!confirming && item.status === "active" && (
          <Button disabled={change.isPending} onClick={() => change.mutate({ id: item.id, expiresAt: "now" })}>
            Expire now
          </Button>
        )}
        {!confirming && item.kind !== "precedent" && <Button onClick={onEdit}>Edit</Button>}
      </div>
    </>
  );
}

/** It keeps the item as it was when the edit began, so that somebody else's change is a conflict and not lost. */
function Edit({ item, onDone }: { item: MemoryRecord; onDone(): void }): ReactNode {
  const change = useChangeMemory(item.persona);
  const Form = item.kind === "rule" ? RuleForm : NoteForm;
  return (
    <Form
      persona={item.persona}
      item={item}
      saving={change}
      onCancel={onDone}
      onSave={(draft) => change.mutate({ ...draft, id: item.id, version: item.version }, { onSuccess: onDone })}
    />
  );
}

export function ItemDialog({ persona, id, onClose }: { persona: string; id: string; onClose(): void }): ReactNode {
  const record = useMemoryRecord(persona, id);
  const [editing, setEditing] = useState<MemoryRecord>();
  return (
    <Dialog open wide onClose={onClose} title={record.data ? TITLES[record.data.kind] : "Memory"}>
      {editing ? (
        <Edit item={editing} onDone={() => setEditing(undefined)} />
      ) : (
        <Loaded query={record}>
          {(item) => (
            <>
              <div className="wrap-anywhere flex flex-col items-start gap-1">
                <EffectBadge {...item} />
                <p className="whitespace-pre-wrap text-base">
                  <Text>{item.text}</Text>
                </p>
                {item.note && <Text>{`“${item.note}”`}</Text>}
                <ItemFacts item={item} />
                {item.actionId && (
                  <Link
                    prefetch={false}
                    href={path`/inbox/${item.actionId}`}
                    className="py-1 text-accent text-xs underline"
                  >
                    The decision that it came from
                  </Link>
                )}
              </div>
              <Allowed item={item} />
              {item.status !== "revoked" && <Controls item={item} onEdit={() => setEditing(item)} />}
            </>
          )}
        </Loaded>
      )}
    </Dialog>
  );
}
