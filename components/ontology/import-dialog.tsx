"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, FileInput, Textarea } from "@/components/ui/field";
import { textOf } from "@/components/ui/file-text";
import { ErrorNotice } from "@/components/ui/states";
import type { Draft } from "@/lib/domain/reversibility/draft";
import { useDraftImport } from "@/lib/queries/ontology";

export function ImportDialog({ onDrafts, onClose }: { onDrafts(drafts: Draft[]): void; onClose(): void }): ReactNode {
  const [text, setText] = useState("");
  const [unreadable, setUnreadable] = useState<Error | null>(null);
  const drafting = useDraftImport();
  const choose = (file?: File): void => {
    setUnreadable(null);
    if (file) textOf(file).then(setText, setUnreadable);
  };
  return (
    <Dialog wide open onClose={onClose} title="Import tools">
      <p className="text-muted">
        Give an MCP tool list or an OpenAPI file, as JSON or YAML. Each new tool gets a draft in the source, for you to
        read before you save.
      </p>
      <Field label="File">
        <FileInput accept=".json,.yaml,.yml,.txt" onChange={({ target }) => choose(target.files?.[0])} />
      </Field>
      <Field label="Or paste it">
        <Textarea
          rows={9}
          spellCheck={false}
          className="font-mono md:text-xs!"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </Field>
      <ErrorNotice error={unreadable ?? drafting.error} />
      <Button
        variant="primary"
        className="self-end"
        disabled={!text.trim() || drafting.isPending}
        onClick={() => drafting.mutate(text, { onSuccess: onDrafts })}
      >
        Add drafts
      </Button>
    </Dialog>
  );
}
