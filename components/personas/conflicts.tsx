import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { ErrorNotice } from "@/components/ui/states";
import { counted } from "@/lib/domain/memory/precedent";
import { useConflicts } from "@/lib/queries/personas";
import { ItemLink } from "./item-parts";

export function Conflicts({ persona, onOpen }: { persona: string; onOpen(id: string): void }): ReactNode {
  const { data, error } = useConflicts(persona);
  if (!data?.items.length) return <ErrorNotice error={error} />;
  return (
    <details className="rounded-lg border border-warn/40">
      <summary className="flex min-h-11 items-center gap-1.5 px-3 font-medium text-warn md:min-h-9">
        <TriangleAlert aria-hidden className="size-4" />
        {counted(data.items.length, "conflict")}
        <span className="ml-auto font-normal text-muted text-xs">Show</span>
      </summary>
      <ul aria-label="Conflicts" className="divide-y border-t">
        {data.items.map(({ allow, against, text }) => (
          <li key={allow.id + against.id} className="flex flex-col items-start px-3 py-2">
            <ItemLink item={allow} onOpen={onOpen} />
            <ItemLink item={against} onOpen={onOpen} />
            <p className="text-muted text-xs">{text}</p>
          </li>
        ))}
      </ul>
    </details>
  );
}
