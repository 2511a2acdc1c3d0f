"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/field";
import { Panel } from "@/components/ui/page";
import { ErrorNotice, Loaded } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import type { Delivery, DeliveryEvent, DeliveryQuery } from "@/lib/contract/notifications";
import { useDeliveries, useRetryDelivery } from "@/lib/queries/notifications";

const EVENTS: Record<DeliveryEvent, string> = {
  ask: "New Ask",
  reminder: "Reminder",
  escalation: "Escalation",
  update: "First approval",
  close: "Closing message",
  test: "Test",
};
const STATES: Record<Delivery["state"] | "retrying", [string, Tone]> = {
  queued: ["Queued", "neutral"],
  retrying: ["Retrying", "warn"],
  sent: ["Sent", "good"],
  failed: ["Failed", "bad"],
  skipped: ["Not needed", "neutral"],
};

function Row({ delivery, onRetry }: { delivery: Delivery; onRetry(): void }): ReactNode {
  const { destination, action, event, state, at, attempts, error } = delivery;
  const [word, tone] = STATES[state === "queued" && error ? "retrying" : state];
  return (
    <li className="flex flex-wrap items-start gap-x-3 gap-y-1 px-3 py-2.5">
      <span className="w-20 shrink-0">
        <Badge tone={tone}>{word}</Badge>
      </span>
      <div className="wrap-anywhere min-w-0 flex-1 max-md:order-1 max-md:basis-full">
        {EVENTS[event]} to{" "}
        <span className="font-medium">
          <Text>{destination.name}</Text>
        </span>
        {action && (
          <>
            {" · "}
            <Link prefetch={false} href={`/inbox/${action.id}`} className="text-accent underline underline-offset-2">
              <Text>{action.service}</Text> <Text>{action.tool}</Text>
            </Link>
          </>
        )}
        {error && (
          <p className="mt-0.5 text-muted text-xs">
            <Text>{error}</Text> {attempts > 1 && `Tried ${attempts} times.`}
          </p>
        )}
      </div>
      {state === "failed" && action && (
        <Button
          className="max-md:order-2"
          aria-label={`Send again: ${EVENTS[event]} to ${destination.name}`}
          onClick={onRetry}
        >
          Send again
        </Button>
      )}
      <span className="ml-auto w-20 text-right text-muted tabular-nums">
        <RelativeTime at={at} />
      </span>
    </li>
  );
}

export function Deliveries(): ReactNode {
  const [query, setQuery] = useState<DeliveryQuery>({});
  const retry = useRetryDelivery();
  const turnTo = (cursor?: string): void => setQuery({ ...query, cursor });
  return (
    <Panel
      title="Deliveries"
      description="The last 30 days. A message that does not get through is tried again for some hours."
      actions={<Checkbox onChange={({ target }) => setQuery({ problems: target.checked })}>Problems only</Checkbox>}
    >
      <ErrorNotice error={retry.error} />
      <Loaded query={useDeliveries(query)}>
        {({ items, next }) => (
          <>
            {items.length === 0 ? (
              <p className="text-muted">{query.problems ? "No problems." : "Nothing has been sent yet."}</p>
            ) : (
              <ul aria-label="Deliveries" className="divide-y rounded-lg border">
                {items.map((delivery) => (
                  <Row key={delivery.id} delivery={delivery} onRetry={() => retry.mutate(delivery.id)} />
                ))}
              </ul>
            )}
            {(next || query.cursor) && (
              <div className="flex justify-end gap-2">
                <Button disabled={!query.cursor} onClick={() => turnTo()}>
                  Latest
                </Button>
                <Button disabled={!next} onClick={() => turnTo(next ?? undefined)}>
                  Older
                </Button>
              </div>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
