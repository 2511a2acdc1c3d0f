"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Panel } from "@/components/ui/page";
import { ErrorNotice } from "@/components/ui/states";
import type { Service } from "@/lib/contract/services";
import { useChangeService } from "@/lib/queries/services";
import { changeOf, type Draft, draftOf } from "./settings-draft";
import { SettingsFields } from "./settings-fields";

export function SettingsForm({ service }: { service: Service }): ReactNode {
  const { name, version } = service;
  const change = useChangeService();
  const [edits, setEdits] = useState<Partial<Draft>>({});
  const saved = draftOf(service);
  const unsaved = Object.keys(edits).length > 0;
  const edit = (further: Partial<Draft>): void => {
    const all = Object.entries({ ...edits, ...further });
    setEdits(Object.fromEntries(all.filter(([field, value]) => value !== saved[field as keyof Draft])));
  };
  const discard = (): void => {
    setEdits({});
    change.reset();
  };
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (unsaved) change.mutate({ name, version, ...changeOf(saved, edits) }, { onSuccess: discard });
      }}
    >
      <Panel
        title="Settings"
        actions={
          <span role="status" className="text-muted text-xs">
            Version {version} is in force
          </span>
        }
      >
        <SettingsFields service={name} draft={{ ...saved, ...edits }} edit={edit} />
        {unsaved && (
          <div className="sticky bottom-3 flex flex-wrap items-center gap-2 rounded-lg border bg-surface p-2 pl-3 shadow-lg">
            <div className="min-w-0 flex-1 basis-32">
              {change.error ? <ErrorNotice error={change.error} /> : "Unsaved changes"}
            </div>
            <Button variant="ghost" onClick={discard}>
              Discard
            </Button>
            <Button type="submit" variant="primary" disabled={change.isPending}>
              Save settings
            </Button>
          </div>
        )}
      </Panel>
    </form>
  );
}
