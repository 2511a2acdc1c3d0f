"use client";

import { CheckCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/states";
import { useNewestId } from "@/lib/queries/action-summaries";
import { ConnectAgent } from "./connect-agent";

/** An empty inbox. Until an agent has sent something, it shows how to connect one. */
export function NothingWaiting(): ReactNode {
  const newestId = useNewestId({});
  const [connecting, setConnecting] = useState(false);
  // It stays once shown, since it may hold a key that cannot be shown again.
  if (newestId === null && !connecting) setConnecting(true);
  if (connecting) return <ConnectAgent />;
  if (newestId === undefined) return null;
  return (
    <div className="md:pt-[15vh]">
      <Empty icon={CheckCheck} title="Nothing is waiting">
        A new Ask shows here the moment an agent needs you.
        <div className="flex flex-wrap justify-center gap-2">
          <ButtonLink href="/history">See the history</ButtonLink>
          <Button onClick={() => setConnecting(true)}>Connect an agent</Button>
        </div>
      </Empty>
    </div>
  );
}
