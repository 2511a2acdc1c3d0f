import type { ReactNode } from "react";

export function Kbd({ children }: { children: string }): ReactNode {
  return (
    <kbd className="inline-flex h-4.5 min-w-4.5 items-center justify-center rounded border border-current/25 px-1 font-medium font-sans text-[11px] leading-none">
      {children}
    </kbd>
  );
}
