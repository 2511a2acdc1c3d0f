"use client";

import { type ReactNode, useState } from "react";
import { fold } from "@/lib/domain/fold";
import { Text } from "./text";

export function FoldButton({ open, ...props }: { open: boolean; onClick(): void; children: ReactNode }): ReactNode {
  return (
    <button
      type="button"
      aria-expanded={open}
      className="my-1 flex min-h-11 w-fit items-center whitespace-normal rounded-md bg-accent-soft px-2 text-left font-medium font-sans text-accent text-xs md:min-h-6"
      {...props}
    />
  );
}

interface FoldedTextProps {
  children: string;
  characters?: number;
  lines?: number;
}

/** Somebody else's text. A long one shows both ends, and says how much lies between them. */
export function FoldedText({ children, characters = 500, lines = 8 }: FoldedTextProps): ReactNode {
  const [open, setOpen] = useState(false);
  const folded = fold(children, characters, lines);
  const count = folded?.hidden.toLocaleString("en-US");
  return (
    <span className="wrap-anywhere whitespace-pre-wrap">
      <Text>{folded && !open ? folded.head : children}</Text>
      {folded && (
        <FoldButton open={open} onClick={() => setOpen(!open)}>
          {open ? "Fold" : `Show ${count} hidden characters`}
        </FoldButton>
      )}
      {folded && !open && <Text>{folded.tail}</Text>}
    </span>
  );
}
