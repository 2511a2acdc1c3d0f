"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "./button";

/** A command, snippet or key to copy. */
export function CodeBlock({ label, children }: { label: string; children: string }): ReactNode {
  const block = useRef<HTMLPreElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = (): void => {
    // Over plain HTTP there is no clipboard, so the text is selected instead.
    if (navigator.clipboard) void navigator.clipboard.writeText(children).then(() => setCopied(true));
    else if (block.current) getSelection()?.selectAllChildren(block.current);
  };
  return (
    <div className="flex items-start rounded-lg border bg-canvas text-left text-ink">
      <pre
        ref={block}
        className="wrap-anywhere min-w-0 flex-1 self-center whitespace-pre-wrap p-3 font-mono text-xs leading-relaxed"
      >
        {children}
      </pre>
      <Button
        variant="ghost"
        className="m-1"
        aria-label={copied ? "Copied" : `Copy ${label}`}
        onClick={copy}
        onBlur={() => setCopied(false)}
      >
        {copied ? <Check aria-hidden /> : <Copy aria-hidden />}
      </Button>
    </div>
  );
}
