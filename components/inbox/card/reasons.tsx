import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { ROUTE_NAMES } from "@/components/filters/filter-fields";
import { Badge } from "@/components/ui/badge";
import { FoldedText } from "@/components/ui/folded-text";
import { Text } from "@/components/ui/text";
import type { Action } from "@/lib/contract/actions";
import { ROUTES } from "@/lib/domain/scores";
import { useMask } from "./secrets";

const FILLS = { execute: "bg-good", ask: "bg-warn", refuse: "bg-bad" };

function Scores({ guard }: { guard: NonNullable<Action["guard"]> }): ReactNode {
  return (
    <div className="mt-1 flex flex-col gap-2 text-muted text-xs">
      <div aria-hidden className="flex h-1 gap-0.5 overflow-hidden rounded-full opacity-70">
        {ROUTES.map((route) => (
          <span key={route} className={FILLS[route]} style={{ flexGrow: guard[route] }} />
        ))}
      </div>
      <p className="flex flex-wrap gap-x-4 gap-y-1 tabular-nums">
        {ROUTES.map((route) => (
          <span key={route} className="flex items-center gap-1.5">
            <span className={clsx("size-1.5 rounded-full", FILLS[route])} />
            {ROUTE_NAMES[route]} {Math.round(guard[route] * 100)}%
          </span>
        ))}
        <span className="wrap-anywhere sm:ml-auto">
          scored by <Text>{guard.model}</Text>
        </span>
      </p>
    </div>
  );
}

/** Every reason that applied, the deciding one first. */
export function Reasons({ action }: { action: Action }): ReactNode {
  const mask = useMask();
  return (
    <>
      <ul className="flex flex-col gap-1.5">
        {action.reasons.map(({ source, code, text, lifted, actionId }) => (
          <li key={code} className="flex items-start gap-2">
            <span className="w-24 shrink-0 text-muted capitalize">{source}</span>
            <span className={clsx("min-w-0", lifted && "text-muted")}>
              <FoldedText>{mask(text)}</FoldedText> {lifted && <Badge tone="good">lifted by a rule</Badge>}
              {actionId && (
                <Link href={`/inbox/${actionId}`} prefetch={false} className="text-accent underline">
                  See that action
                </Link>
              )}
            </span>
          </li>
        ))}
      </ul>
      {action.guard && <Scores guard={action.guard} />}
    </>
  );
}
