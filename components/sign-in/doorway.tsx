import type { ReactNode } from "react";
import { Logo } from "@/components/ui/logo";

/** The frame of a page outside the console. */
export function Doorway({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <main className="flex min-h-dvh flex-col items-center justify-center gap-6 bg-canvas p-4 pb-[12vh]">
      <Logo />
      <div className="flex w-full max-w-sm flex-col gap-5 rounded-xl border bg-surface p-6 shadow-xs">
        <h1 className="font-semibold text-lg tracking-tight">{title}</h1>
        {children}
      </div>
    </main>
  );
}
