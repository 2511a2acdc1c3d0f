import type { ReactNode } from "react";

export function Section({ title, aside, children }: { title: string; aside?: string; children: ReactNode }): ReactNode {
  return (
    <section className="flex min-w-0 flex-col gap-2">
      <h3 className="font-semibold">
        {title}
        {aside && <span className="ml-2 font-normal text-muted text-xs">{aside}</span>}
      </h3>
      {children}
    </section>
  );
}
