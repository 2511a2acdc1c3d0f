"use client";

import { Plus, Send } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { Empty, Loaded } from "@/components/ui/states";
import type { DestinationStatus } from "@/lib/contract/notifications";
import { useDestinations } from "@/lib/queries/notifications";
import { Deliveries } from "./deliveries";
import { DeleteDestination, DestinationDialog } from "./destination-dialog";
import { DestinationRow } from "./destination-row";
import { SlackMembers } from "./slack-members";

export function Notifications(): ReactNode {
  const destinations = useDestinations();
  const [dialog, show] = useState<ReactNode>(null);
  const close = (): void => show(null);
  const edit = (destination?: DestinationStatus): void =>
    show(
      <DestinationDialog
        destination={destination}
        callbackUrl={destinations.data?.slackCallbackUrl ?? ""}
        onClose={close}
      />,
    );
  return (
    <Page
      title="Notifications"
      description="Reach reviewers where they are. Each Ask goes to the destinations of its service, and is closed there once it is decided."
      actions={
        destinations.data && (
          <Button variant="primary" onClick={() => edit()}>
            <Plus aria-hidden /> Add a destination
          </Button>
        )
      }
    >
      <Loaded query={destinations}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon={Send} title="No destinations yet">
              Asks show only in the inbox. Add a Slack channel, a mail address or a webhook.
            </Empty>
          ) : (
            <>
              <ul aria-label="Destinations" className="divide-y rounded-xl border">
                {items.map((destination) => (
                  <DestinationRow
                    key={destination.id}
                    destination={destination}
                    onEdit={() => edit(destination)}
                    onDelete={() => show(<DeleteDestination destination={destination} onClose={close} />)}
                  />
                ))}
              </ul>
              {items.some(({ target }) => target.kind === "slack" && target.buttons !== "none") && <SlackMembers />}
              <Deliveries />
            </>
          )
        }
      </Loaded>
      {dialog}
    </Page>
  );
}
