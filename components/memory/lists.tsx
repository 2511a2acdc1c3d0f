import type { ReactNode } from "react";
import { Text } from "@/components/ui/text";
import type { NearMiss } from "@/lib/contract/memory";

/** A titled list, or nothing if it is empty. */
export function Group({ title, children }: { title: string; children: ReactNode[] }): ReactNode {
  if (children.length === 0) return null;
  return (
    <div className="wrap-anywhere">
      <p className="mb-1.5 font-medium text-muted text-xs">{title}</p>
      <ul aria-label={title} className="flex flex-col gap-2">
        {children}
      </ul>
    </div>
  );
}

export function NearMisses({ misses }: { misses: NearMiss[] }): ReactNode {
  return (
    <Group title="Rules that nearly matched">
      {misses.map((miss) => (
        <li key={miss.id}>
          <Text>{miss.text}</Text>
          <p className="text-warn text-xs">
            But <Text>{miss.misses.join("; ")}</Text>.
          </p>
        </li>
      ))}
    </Group>
  );
}

export function Sentences({ title, sentences }: { title: string; sentences: string[] }): ReactNode {
  return (
    <Group title={title}>
      {[...new Set(sentences)].map((sentence) => (
        <li key={sentence} className="whitespace-pre-wrap border-l-2 pl-2.5">
          <Text>{sentence}</Text>
        </li>
      ))}
    </Group>
  );
}
