"use client";

import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ErrorNotice, Notice } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import { useToast } from "@/components/ui/toast";
import type { DestinationStatus, ShownTarget } from "@/lib/contract/notifications";
import { formatDuration } from "@/lib/domain/duration";
import { useSaveDestination, useSendTest } from "@/lib/queries/notifications";
import { KINDS } from "./kinds";

const BUTTONS = { socket: "Socket Mode", callback: "signed callbacks", none: "links only" };

function addressOf(target: ShownTarget): string {
  if (target.kind === "slack") return `${target.channel}, ${BUTTONS[target.buttons]}`;
  return target.kind === "mail" ? target.to.join(", ") : target.origin;
}

function timingOf({ remindAfter, escalateAfter }: DestinationStatus): string {
  if (escalateAfter !== null) return `second group, after ${formatDuration(escalateAfter)}`;
  return remindAfter === null ? "at once" : `at once, with a reminder after ${formatDuration(remindAfter)}`;
}

function Health({ enabled, last, socketProblem }: DestinationStatus): ReactNode {
  if (!enabled) return <Badge>Off</Badge>;
  if (last?.error || socketProblem) return <Badge tone="bad">Needs attention</Badge>;
  return last ? <Badge tone="good">Working</Badge> : <Badge tone="warn">Not tried yet</Badge>;
}

interface RowProps {
  destination: DestinationStatus;
  onEdit(): void;
  onDelete(): void;
}

export function DestinationRow({ destination, onEdit, onDelete }: RowProps): ReactNode {
  const { id, name, target, services, enabled, last, waiting, socketProblem } = destination;
  const [test, save, [toast, say]] = [useSendTest(id), useSaveDestination(id), useToast()];
  const { name: kind, icon: Icon } = KINDS[target.kind];
  const sendTest = (): void => {
    if (test.isPending) return;
    test.mutate(undefined, {
      onSuccess: ({ state }) => say(state === "sent" ? `Sent a test to ${name}.` : `The test to ${name} failed.`),
    });
  };
  const control = (words: string, onClick: () => void, variant: "ghost" | "secondary" = "ghost"): ReactNode => (
    <Button variant={variant} className="max-md:px-2" aria-label={`${words}: ${name}`} onClick={onClick}>
      {words}
    </Button>
  );
  return (
    <li className="flex flex-col gap-3 p-4 md:px-5">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-3">
        <div className="flex min-w-0 flex-1 basis-80 items-start gap-3">
          <span className="mt-0.5 rounded-lg bg-raised p-2 text-muted">
            <Icon aria-hidden className="size-4" />
          </span>
          <div className="wrap-anywhere min-w-0">
            <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
              <h2 className="font-semibold">
                <Text>{name}</Text>
              </h2>
              <Health {...destination} />
              {waiting > 0 && <Badge tone="warn">{waiting.toLocaleString("en")} queued</Badge>}
            </div>
            <p className="mt-0.5 text-[13px] text-muted">
              {kind} · <Text>{addressOf(target)}</Text>
            </p>
            <p className="text-[13px] text-muted">
              <Text>{services.join(", ") || "All services"}</Text> · {timingOf(destination)}
            </p>
          </div>
        </div>
        <div className="flex flex-wrap gap-1">
          {control(test.isPending ? "Sending…" : "Send a test", sendTest, "secondary")}
          {control("Edit", onEdit)}
          {control(enabled ? "Switch off" : "Switch on", () => save.mutate({ enabled: !enabled }))}
          {control("Delete", onDelete)}
        </div>
      </div>
      {last?.error && (
        <Notice tone="bad">
          Last tried <RelativeTime at={last.at} />. <Text>{last.error}</Text>
        </Notice>
      )}
      {socketProblem && <Notice tone="bad">Buttons do not work, as Socket Mode is down. {socketProblem}</Notice>}
      <ErrorNotice error={test.error ?? save.error} />
      {toast}
    </li>
  );
}
