"use client";

import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { Panel } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import { changedSettings, type Service, type ServiceSettings, type ServiceVersion } from "@/lib/contract/services";
import { useRollBack, useVersions } from "@/lib/queries/services";
import { settingLabel, settingText } from "./setting-words";

function Changes({ before, after }: { before: ServiceSettings; after: ServiceSettings }): ReactNode {
  return changedSettings(before, after).map((name) => (
    <p key={name}>
      <span className="text-muted">
        {settingLabel(name)}: {settingText(name, before)} →
      </span>{" "}
      {settingText(name, after)}
    </p>
  ));
}

function Summary({ entry: { before, settings, ontologyChanged } }: { entry: ServiceVersion }): ReactNode {
  if (!before) return <p>Created with the default settings</p>;
  return (
    <>
      <Changes before={before} after={settings} />
      {ontologyChanged ? (
        <p>Ontology changed</p>
      ) : (
        changedSettings(before, settings).length === 0 && <p>Saved unchanged</p>
      )}
    </>
  );
}

function RollBack({ service, to, onClose }: { service: Service; to: ServiceVersion; onClose(): void }): ReactNode {
  const rollBack = useRollBack(service.name);
  const current = { ...service, tau: service.tauIsSet ? service.tau : null };
  return (
    <FormDialog
      title={`Roll back to version ${to.version}?`}
      verb="Roll back"
      mutation={rollBack}
      onSubmit={() => rollBack.mutate({ to: to.version, version: service.version }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <p className="text-muted">Its settings and its ontology are saved as a new version. The mode stays as it is.</p>
      <div className="rounded-lg border bg-canvas px-3 py-2 empty:hidden">
        <Changes before={current} after={{ ...to.settings, mode: service.mode }} />
      </div>
    </FormDialog>
  );
}

export function Versions({ service }: { service: Service }): ReactNode {
  const query = useVersions(service.name);
  const [chosen, setChosen] = useState<ServiceVersion | null>(null);
  return (
    <Panel title="Versions">
      <Loaded query={query}>
        {(entries) => (
          <ol aria-label="Versions" className="divide-y border-t">
            {entries.map((entry) => (
              <li key={entry.version} className="flex items-start gap-3 py-2.5 last:pb-0">
                <span className="w-8 shrink-0 font-medium tabular-nums">v{entry.version}</span>
                <div className="wrap-anywhere min-w-0 flex-1">
                  <Summary entry={entry} />
                  <p className="text-muted text-xs">
                    <Text>{entry.by}</Text>, <RelativeTime at={entry.at} />
                  </p>
                </div>
                {entry.version === service.version ? (
                  <Badge tone="good">In force</Badge>
                ) : (
                  <Button aria-label={`Roll back to version ${entry.version}`} onClick={() => setChosen(entry)}>
                    Roll back
                  </Button>
                )}
              </li>
            ))}
          </ol>
        )}
      </Loaded>
      {query.hasNextPage && (
        <Button className="self-start" disabled={query.isFetching} onClick={() => query.fetchNextPage()}>
          Show older versions
        </Button>
      )}
      {chosen && <RollBack service={service} to={chosen} onClose={() => setChosen(null)} />}
    </Panel>
  );
}
