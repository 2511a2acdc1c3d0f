import type { ReactNode } from "react";
import { codePointName, INVISIBLE } from "@/lib/domain/invisible";

/** Somebody else's text, with its invisible characters shown, and unable to reorder what is around it. */
export function Text({ children }: { children: string }): ReactNode {
  const pieces = children.split(INVISIBLE);
  return (
    <bdi>
      {pieces.map((piece, index) =>
        index % 2 === 0 ? (
          piece
        ) : (
          <mark
            key={index}
            title="Invisible characters"
            className="mx-px rounded-sm bg-warn-soft px-0.5 font-mono text-[0.8em] text-warn"
          >
            {[...piece].map(codePointName).join(" ")}
          </mark>
        ),
      )}
    </bdi>
  );
}
