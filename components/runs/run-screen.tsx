"use client";

import { Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Page, Panel } from "@/components/ui/page";
import { Loaded, Notice } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import { useRun } from "@/lib/queries/runs";
import { AccountPanel } from "./account-panel";
import { RunUndo } from "./run-undo";
import { ShowMore } from "./show-more";
import { Timeline } from "./timeline";

export function RunScreen({ id }: { id: string }): ReactNode {
  const query = useRun(id);
  const [showsUndo, setShowsUndo] = useState(false);
  return (
    <Loaded query={query}>
      {(run) => (
        <Page
          title={<Text>{run.name}</Text>}
          description={
            <>
              {run.task && (
                <p className="wrap-anywhere mb-1 text-ink">
                  <Text>{run.task}</Text>
                </p>
              )}
              <p className="wrap-anywhere">
                A run of <Text>{run.agent}</Text>, started <RelativeTime at={run.createdAt} />
              </p>
            </>
          }
          actions={
            <Button onClick={() => setShowsUndo(true)}>
              <Undo2 aria-hidden /> Undo plan
            </Button>
          }
        >
          {run.foundWrong && (
            <Notice tone="warn">An action of this run was found wrong, so its further writes ask.</Notice>
          )}
          {run.accounts.map((account) => (
            <AccountPanel key={account.id} account={account} steps={run.steps} />
          ))}
          <Panel
            title="Timeline"
            description="Confirming an action that ran unreviewed frees its charge."
            className="pb-0!"
          >
            <Timeline steps={run.steps} />
          </Panel>
          <ShowMore query={query}>Show later actions</ShowMore>
          <Dialog wide open={showsUndo} onClose={() => setShowsUndo(false)} title="Undo plan of this run">
            <RunUndo runId={run.id} />
          </Dialog>
        </Page>
      )}
    </Loaded>
  );
}
