"use client";

import clsx from "clsx";
import { type ReactNode, useMemo, useState } from "react";
import { FoldButton, FoldedText } from "@/components/ui/folded-text";
import { type DiffLine, linesBetween, linesWorthShowing } from "./diff-lines";

const MOST_LINES = 14;
const TINTS = { "+": "bg-good-soft", "-": "bg-bad-soft", " ": "" };

export function DiffLines({ lines }: { lines: DiffLine[] }): ReactNode {
  const [open, setOpen] = useState(false);
  const shown = useMemo(() => linesWorthShowing(lines, MOST_LINES), [lines]);
  const hidden = lines.filter((_, index) => !shown.has(index));
  const changes = hidden.filter(({ sign }) => sign !== " ").length;
  return (
    <div>
      <div className="overflow-hidden rounded-md border font-mono text-xs leading-5">
        {lines.map(({ sign, text }, index) => {
          const isShown = open || shown.has(index);
          if (!isShown && index > 0 && !shown.has(index - 1)) return null;
          const Line = !isShown || sign === " " ? "div" : sign === "+" ? "ins" : "del";
          return (
            <Line key={index} className={clsx("flex pr-2 no-underline", isShown ? TINTS[sign] : "bg-canvas")}>
              <span className="w-6 shrink-0 select-none whitespace-pre text-center text-muted">
                {isShown ? sign : "⋯"}
              </span>
              {isShown && <FoldedText>{text}</FoldedText>}
            </Line>
          );
        })}
      </div>
      {hidden.length > 0 && (
        <FoldButton open={open} onClick={() => setOpen(!open)}>
          {open ? "Fold" : `Show ${hidden.length} hidden lines (${changes} changed)`}
        </FoldButton>
      )}
    </div>
  );
}

export function Diff({ before, after }: { before: string; after: string }): ReactNode {
  return <DiffLines lines={useMemo(() => linesBetween(before, after), [before, after])} />;
}
