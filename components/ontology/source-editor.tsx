"use client";

import clsx from "clsx";
import { memo, type ReactNode, type Ref } from "react";

const TOKENS = /("(?:[^"\\]|\\.)*"|#.*|^\s*\w+(?=\())/;
// 16 px text on a phone, below which Safari zooms in on focus.
const TYPE = "col-start-1 row-start-1 whitespace-pre py-3 font-mono text-base leading-6 [tab-size:2] md:text-[13px]";

function tokenClass(token: string): string {
  if (token.startsWith("#")) return "text-muted";
  return token.startsWith('"') ? "text-good" : "text-accent";
}

const Line = memo(function Line({ text, number, wrong }: { text: string; number: number; wrong: boolean }): ReactNode {
  return (
    <div className={clsx("flex h-6 pr-4", wrong && "bg-bad-soft")}>
      <span className={clsx("w-12 shrink-0 pr-3 text-right", wrong ? "text-bad" : "text-muted")}>{number}</span>
      <span>
        {text.split(TOKENS).map((piece, index) => (
          <span key={index} className={index % 2 === 1 ? tokenClass(piece) : undefined}>
            {piece}
          </span>
        ))}
      </span>
    </div>
  );
});

interface SourceEditorProps {
  source: string;
  wrongLines: number[];
  onChange(source: string): void;
  ref: Ref<HTMLTextAreaElement>;
}

/** A plain text area over a coloured copy of its text, so that typing, selecting and undo stay the browser's own. */
export function SourceEditor({ source, wrongLines, onChange, ref }: SourceEditorProps): ReactNode {
  return (
    <div className="h-[26rem] xl:h-[32rem] resize-y overflow-auto rounded-lg border bg-canvas outline-accent focus-within:outline-2">
      <div className="grid min-h-full w-max min-w-full">
        <div aria-hidden className={TYPE}>
          {source.split(/\r\n?|\n/).map((text, index) => (
            <Line key={index} text={text} number={index + 1} wrong={wrongLines.includes(index + 1)} />
          ))}
        </div>
        <textarea
          ref={ref}
          aria-label="Ontology source"
          aria-invalid={wrongLines.length > 0}
          value={source}
          onChange={({ target }) => onChange(target.value)}
          placeholder="read_only(get_order)"
          wrap="off"
          spellCheck={false}
          autoCapitalize="off"
          autoCorrect="off"
          className={clsx(
            TYPE,
            "resize-none overflow-hidden pl-12 text-transparent caret-ink outline-none! placeholder:text-muted",
          )}
        />
      </div>
    </div>
  );
}

/** Puts the caret at a line and column, and scrolls there. */
export function goTo(area: HTMLTextAreaElement | null, line: number, column = 1): void {
  if (!area) return;
  const before = area.value.split("\n").slice(0, line - 1);
  const offset = before.reduce((sum, text) => sum + text.length + 1, column - 1);
  area.focus({ preventScroll: true });
  area.setSelectionRange(offset, offset);
  area.previousElementSibling?.children[line - 1]?.scrollIntoView({ block: "center", inline: "start" });
}
