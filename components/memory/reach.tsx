import clsx from "clsx";
import type { ReactNode } from "react";
import type { RulePreview } from "@/lib/contract/memory";

/** A rule's reach on the history, in warning colour where it goes against what people decided. */
export function Reach({ reach, allows }: { reach: RulePreview["reach"]; allows: boolean }): ReactNode {
  const contradicts = allows ? reach.denied > 0 : reach.approved + reach.executed > 0;
  return <p className={clsx("mt-0.5 text-xs", contradicts ? "font-medium text-warn" : "text-muted")}>{reach.text}</p>;
}
