import type { ReactNode } from "react";
import { FoldedText } from "@/components/ui/folded-text";
import type { ArgumentRow } from "./argument-rows";
import { DiffLines } from "./diff";
import { patchLines } from "./diff-lines";
import { useMask } from "./secrets";

/** Text that is read as a block, and compared by a diff. */
export function isLongText({ text }: ArgumentRow): boolean {
  return text.length > 120 || text.includes("\n");
}

/** Quotes tell the text "50" from the number 50, and show blanks at either end. */
export function ArgumentValue({ row }: { row: ArgumentRow }): ReactNode {
  const text = useMask()(row);
  const patch = patchLines(text);
  if (patch) return <DiffLines lines={patch} />;
  if (isLongText(row)) {
    return (
      <div className="rounded-md border bg-canvas px-2.5 py-1.5 font-mono text-ink text-xs leading-5">
        <FoldedText>{text}</FoldedText>
      </div>
    );
  }
  const quote = row.isString && <span className="select-none text-muted">"</span>;
  return (
    <span className="font-mono">
      {quote}
      <FoldedText>{text}</FoldedText>
      {quote}
    </span>
  );
}
