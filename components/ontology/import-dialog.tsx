"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Textarea } from "@/components/ui/field";
import { ErrorNotice } from "@/components/ui/states";
import type { Draft } from "@/lib/domain/reversibility/draft";
import { useDraftImport } from "@/lib/queries/ontology";

/** PowerShell saves a redirected reply as UTF-16. */
async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
}

export function ImportDialog({ onDrafts, onClose }: { onDrafts(drafts: Draft[]): void; onClose(): void }): ReactNode {
  const [text, setText] = useState("");
  const drafting = useDraftImport();
  return (
    <Dialog wide open onClose={onClose} title="Import tools">
      <p className="text-muted">
        Give an MCP tool list or an OpenAPI file, as JSON or YAML. Each new tool gets a draft in the source, for you to
        read before you save.
      </p>
      <Field label="File">
        <input
          type="file"
          accept=".json,.yaml,.yml,.txt"
          className="min-w-0 text-muted file:mr-3 file:h-11 file:rounded-md file:border file:border-line file:bg-surface file:px-2.5 file:font-medium file:text-ink md:file:h-8"
          onChange={async ({ target }) => target.files?.[0] && setText(await textOf(target.files[0]))}
        />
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
      <ErrorNotice error={drafting.error} />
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
