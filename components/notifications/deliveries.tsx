"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/field";
import { Panel } from "@/components/ui/page";
import { ErrorNotice, Loaded } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import type { Delivery, DeliveryEvent, DeliveryQuery } from "@/lib/contract/notifications";
import { useDeliveries, useRetryDelivery } from "@/lib/queries/notifications";

const EVENTS: Record<DeliveryEvent, string> = {
  ask: "New Ask",
  reminder: "Reminder",
  escalation: "Escalation",
  update: "First approval",
  close: "Closing",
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
    <tr className="align-baseline">
      <td>
        <Badge tone={tone}>{word}</Badge>
      </td>
      <td className="wrap-anywhere min-w-52">
        {EVENTS[event]}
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
      </td>
      <td className="wrap-anywhere min-w-32">
        <Text>{destination.name}</Text>
      </td>
      <td className="text-muted">
        <RelativeTime at={at} />
      </td>
      <td className="text-right">
        {state === "failed" && action && (
          <Button
            className="md:-my-1"
            aria-label={`Send again: ${EVENTS[event]} to ${destination.name}`}
            onClick={onRetry}
          >
            Send again
          </Button>
        )}
      </td>
    </tr>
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
              <Table label="Deliveries" columns={["State", "Message", "Destination", "When", ""]}>
                {items.map((delivery) => (
                  <Row key={delivery.id} delivery={delivery} onRetry={() => retry.mutate(delivery.id)} />
                ))}
              </Table>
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
