import { Download, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, FileInput } from "@/components/ui/field";
import { textOf } from "@/components/ui/file-text";
import { ErrorNotice } from "@/components/ui/states";
import { validate } from "@/lib/contract/errors";
import { readJson } from "@/lib/contract/exact-json";
import { type ImportResult, type PersonaFile, personaFile } from "@/lib/contract/memory";
import { counted } from "@/lib/domain/memory/precedent";
import { useExportPersona, useImportPersona } from "@/lib/queries/personas";

interface TransferProps {
  persona: string;
  say(words: string): void;
}

function contents({ items, preset }: PersonaFile): string {
  const rules = items.filter((item) => item.kind === "rule");
  const allowing = rules.filter(({ effect }) => effect === "allow").length;
  const held = `${counted(rules.length, "rule")} (${allowing} to allow) and ${counted(items.length - rules.length, "note")}`;
  return `It holds ${held}${preset ? `, and sets the ${preset} preset` : ""}.`;
}

function ImportDialog({ persona, say, onClose }: TransferProps & { onClose(): void }): ReactNode {
  const importing = useImportPersona(persona);
  const [chosen, setChosen] = useState<PersonaFile | Error | null>(null);
  const choose = (file?: File): void => {
    importing.reset();
    setChosen(null);
    if (file)
      void textOf(file)
        .then((text) => validate(personaFile, readJson(text), "file"))
        .then(setChosen, setChosen);
  };
  const onSuccess = ({ added, skipped }: ImportResult): void => {
    say(`Added ${counted(added, "item")}${skipped > 0 ? `; ${skipped} already here` : ""}.`);
    onClose();
  };
  const file = chosen instanceof Error ? null : chosen;
  return (
    <Dialog open onClose={onClose} title="Import rules and notes">
      <Field label="An exported persona" hint="Its items are added to this persona. Nothing is removed.">
        <FileInput accept=".json,application/json" onChange={({ target }) => choose(target.files?.[0])} />
      </Field>
      {file && <p role="status">{contents(file)}</p>}
      <ErrorNotice error={chosen instanceof Error ? chosen : importing.error} />
      <Button
        variant="primary"
        className="self-end"
        disabled={!file || importing.isPending}
        onClick={() => importing.mutate(file, { onSuccess })}
      >
        Import
      </Button>
    </Dialog>
  );
}

export function Transfer({ persona, say }: TransferProps): ReactNode {
  const [importing, setImporting] = useState(false);
  const exporting = useExportPersona(persona);
  const save = (file: PersonaFile): void => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([`${JSON.stringify(file, null, 2)}\n`], { type: "application/json" }));
    link.download = `${persona}.persona.json`;
    link.click();
    URL.revokeObjectURL(link.href);
    const leftOut = file.leftOut ? ` Left out: ${counted(file.leftOut, "rule")} pinned to one call.` : "";
    say(`Exported ${counted(file.items.length, "item")}.${leftOut}`);
  };
  return (
    <>
      <Button onClick={() => setImporting(true)}>
        <Upload aria-hidden />
        Import
      </Button>
      <Button onClick={() => exporting.mutate(undefined, { onSuccess: save, onError: ({ message }) => say(message) })}>
        <Download aria-hidden />
        Export
      </Button>
      {importing && <ImportDialog persona={persona} say={say} onClose={() => setImporting(false)} />}
    </>
  );
}
