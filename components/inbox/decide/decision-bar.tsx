"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import { useShortcuts } from "@/components/shell/use-shortcuts";
import { Button } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";
import { Notice } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import { usePreference } from "@/components/ui/use-preference";
import type { Action, DecisionInput } from "@/lib/contract/actions";
import type { ActionDetail } from "@/lib/contract/inbox";
import { may } from "@/lib/domain/roles";
import { useDecide } from "@/lib/queries/action-detail";
import { useMe } from "@/lib/queries/session";
import { Composer, MODES, type Mode } from "./composer";
import { Settlement } from "./settlement";
import { dropDraft } from "./use-draft";

const KEYS: Record<Mode, string> = { deny: "d", answer: "r", edit: "e", approve: "a" };

function Choice({ mode, ...props }: { mode: Mode } & ComponentProps<typeof Button>): ReactNode {
  const [shortcuts] = usePreference("shortcuts");
  return (
    <Button aria-keyshortcuts={shortcuts ? KEYS[mode] : undefined} {...props}>
      {MODES[mode].title}
      {shortcuts && (
        <span aria-hidden className="flex max-md:hidden">
          <Kbd>{KEYS[mode].toUpperCase()}</Kbd>
        </span>
      )}
    </Button>
  );
}

function Approvers({ endorsedBy, mine }: { endorsedBy: string | null; mine: boolean }): ReactNode {
  return (
    <p className="wrap-anywhere text-[13px] text-muted">
      {endorsedBy === null ? (
        "This takes two different approvers. Nobody has approved it yet."
      ) : (
        <>
          <span className="font-medium text-ink">{mine ? "You" : <Text>{endorsedBy}</Text>}</span> gave the first of two
          approvals. {mine ? "Somebody else must give the second." : "An edit starts the count again."}
        </>
      )}
    </p>
  );
}

interface DecisionBarProps {
  detail: ActionDetail;
  onDecided(action: Action): void;
  onClosed(): void;
}

/** The foot of a card: the choices while it waits, and afterwards what became of it. */
export function DecisionBar({ detail, onDecided, onClosed }: DecisionBarProps): ReactNode {
  const { action } = detail;
  const me = useMe();
  const [mode, setMode] = useState<Mode | null>(null);
  const sending = useDecide(action.id);
  const pending = action.status === "pending";
  const decides = pending && may(me.role, "review");
  const endorsedByMe = action.endorsedBy === me.name;

  const open = (next: Mode): void => {
    if (!decides || sending.isPending || (next === "approve" && endorsedByMe)) return;
    sending.reset();
    setMode(next);
  };
  const close = (): void => {
    setMode(null);
    onClosed();
  };
  const commit = (decision: DecisionInput): void =>
    sending.mutate(decision, {
      onSuccess: (decided) => {
        dropDraft(decided.id);
        close();
        onDecided(decided);
      },
    });
  useShortcuts(Object.fromEntries(Object.entries(KEYS).map(([name, key]) => [key, () => open(name as Mode)])));

  return (
    <div className="shrink-0 border-t bg-canvas">
      <div className="mx-auto flex max-w-3xl flex-col gap-2.5 px-3 py-3 md:px-6">
        {mode && !pending && !sending.isPending && action.decision?.by !== me.name && (
          <Notice tone="bad">This was settled while you were deciding, so your decision was not saved.</Notice>
        )}
        {pending && action.approvers > 1 && <Approvers endorsedBy={action.endorsedBy} mine={endorsedByMe} />}
        {!decides ? (
          <Settlement detail={detail} />
        ) : mode ? (
          <Composer key={mode} detail={detail} mode={mode} sending={sending} onCommit={commit} onClose={close} />
        ) : (
          <div className="flex gap-1.5 md:gap-2">
            <Choice mode="deny" variant="danger" onClick={() => open("deny")} />
            <Choice mode="answer" onClick={() => open("answer")} />
            <Choice mode="edit" onClick={() => open("edit")} />
            <Choice
              mode="approve"
              variant="primary"
              className="ml-auto md:px-3.5"
              disabled={endorsedByMe}
              onClick={() => open("approve")}
            />
          </div>
        )}
      </div>
    </div>
  );
}
