"use client";

import { FileUp, Package } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useDeferredValue, useMemo, useRef, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Page, Panel } from "@/components/ui/page";
import { ErrorNotice, Loaded, Notice } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import type { StoredOntology } from "@/lib/contract/ontology";
import { type Draft, withDrafts } from "@/lib/domain/reversibility/draft";
import { checkOntology } from "@/lib/domain/reversibility/parse";
import { path } from "@/lib/queries/api";
import { useOntology, useOntologyChange, useSeenTools } from "@/lib/queries/ontology";
import { ImportDialog } from "./import-dialog";
import { PackDialog } from "./pack-dialog";
import { SourceCheck } from "./source-check";
import { goTo, SourceEditor } from "./source-editor";
import { ToolList } from "./tool-list";
import { type Trial, TryAction } from "./try-action";
import { useEditedSource } from "./use-edited-source";

function Editor({ stored }: { stored: StoredOntology }): ReactNode {
  const { source, unsaved, overtaken, edit, discard, rebase } = useEditedSource(stored.source);
  const settled = useDeferredValue(source);
  const { ontology, errors } = useMemo(() => checkOntology(settled), [settled]);
  const seen = useSeenTools(stored.service);
  const change = useOntologyChange(stored.service);
  const [dialog, setDialog] = useState<"import" | "pack" | null>(null);
  const [trial, setTrial] = useState<Trial>({ tool: "", args: "", state: "" });
  const [nothingNew, setNothingNew] = useState(false);
  const area = useRef<HTMLTextAreaElement>(null);
  const toolInput = useRef<HTMLInputElement>(null);

  const go = (line: number, column?: number): void => goTo(area.current, line, column);
  const save = (): void =>
    change.mutate({ source, version: stored.version }, { onSuccess: (saved) => rebase(saved.source) });
  const addDrafts = (drafts: Draft[]): void => {
    const longer = withDrafts(source, drafts);
    setNothingNew(longer === source);
    setDialog(null);
    edit(longer);
    requestAnimationFrame(() => go(source.trimEnd().split("\n").length + 2));
  };

  const title = (
    <>
      <Link prefetch={false} href={path`/services/${stored.service}`} className="text-muted hover:text-ink">
        <Text>{stored.service}</Text>
      </Link>
      <span className="mx-2 font-normal text-muted">/</span>Ontology
    </>
  );
  const starts = (
    <>
      <Button onClick={() => setDialog("import")}>
        <FileUp aria-hidden /> Import tools
      </Button>
      <Button onClick={() => setDialog("pack")}>
        <Package aria-hidden /> Packs
      </Button>
    </>
  );
  const saving = (
    <>
      {unsaved ? <Badge tone="warn">Unsaved</Badge> : <Badge tone="good">Version {stored.version} in force</Badge>}
      {unsaved && (
        <Button variant="ghost" onClick={discard}>
          Discard
        </Button>
      )}
      <Button variant="primary" disabled={!unsaved || errors.length > 0 || change.isPending} onClick={save}>
        {overtaken ? "Save over theirs" : "Save"}
      </Button>
    </>
  );

  return (
    <Page title={title} description="Which tools can be undone, how, and what each puts at stake." actions={starts}>
      <div className="grid items-start gap-6 xl:grid-cols-[minmax(0,1fr)_22rem]">
        <Panel title="Source" actions={saving}>
          {overtaken && (
            <Notice tone="warn">
              Somebody saved another ontology while you were editing. Discard yours to see it.
            </Notice>
          )}
          {nothingNew && !unsaved && <Notice>The ontology already covers every tool that can be drafted.</Notice>}
          <ErrorNotice error={change.error} />
          <SourceEditor ref={area} source={source} wrongLines={errors.map(({ line }) => line)} onChange={edit} />
          <SourceCheck ontology={ontology} errors={errors} onGo={go} />
        </Panel>
        <TryAction ref={toolInput} ontology={errors.length === 0 ? ontology : null} trial={trial} onChange={setTrial} />
      </div>
      <Loaded query={seen}>
        {(tools) => (
          <ToolList
            ontology={ontology}
            seen={tools}
            onConfirm={addDrafts}
            onGo={go}
            onTry={(tool, args) => {
              setTrial({ ...trial, tool, args });
              toolInput.current?.focus();
            }}
          />
        )}
      </Loaded>
      {dialog === "import" && <ImportDialog onDrafts={addDrafts} onClose={() => setDialog(null)} />}
      {dialog === "pack" && (
        <PackDialog
          stored={stored}
          onClose={() => setDialog(null)}
          onApplied={() => {
            discard();
            setDialog(null);
          }}
        />
      )}
    </Page>
  );
}

export function OntologyScreen({ service }: { service: string }): ReactNode {
  return <Loaded query={useOntology(service)}>{(stored) => <Editor key={stored.service} stored={stored} />}</Loaded>;
}
