"use client";

import { Eye, TriangleAlert, Undo2 } from "lucide-react";
import { type ReactNode, type Ref, useMemo } from "react";
import { ActionMarks } from "@/components/history/action-marks";
import { Badge } from "@/components/ui/badge";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import type { Action } from "@/lib/contract/actions";
import { headlineOf } from "@/lib/domain/headline";
import { isPermanent } from "@/lib/domain/retyping";
import type { Assessment } from "@/lib/domain/reversibility/assess";

function Risk({ assessment }: { assessment: Assessment }): ReactNode {
  if (!assessment.mutates) {
    return (
      <Badge>
        <Eye aria-hidden />
        Only reads
      </Badge>
    );
  }
  if (isPermanent(assessment) || assessment.tier === "provisional") {
    return (
      <Badge tone={isPermanent(assessment) ? "bad" : "warn"}>
        <TriangleAlert aria-hidden />
        {isPermanent(assessment) ? "Cannot be undone" : "No known undo"}
      </Badge>
    );
  }
  return (
    <Badge tone="good">
      <Undo2 aria-hidden />
      {assessment.tier === "T3" ? "Undone at a cost" : "Can be undone"}
    </Badge>
  );
}

export function CardHead({ action, heading }: { action: Action; heading: Ref<HTMLHeadingElement> }): ReactNode {
  const headline = useMemo(() => headlineOf(action), [action]);
  const pending = action.status === "pending";
  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1.5">
        <h2
          ref={heading}
          tabIndex={-1}
          className="wrap-anywhere font-semibold text-lg leading-snug tracking-tight outline-none md:text-xl"
        >
          <Text>{headline}</Text>
        </h2>
        <div className="flex flex-wrap gap-1.5">
          <Risk assessment={action.reversibility} />
          <ActionMarks wouldRoute={action.wouldRoute} flags={action.outcome?.flags ?? []} />
        </div>
      </div>
      <p className="wrap-anywhere text-[13px] text-muted">
        <Text>{action.service}</Text> · <Text>{action.tool}</Text> · <Text>{action.agent}</Text>
        {action.persona !== "default" && (
          <>
            {" "}
            for <Text>{action.persona}</Text>
          </>
        )}{" "}
        ·{" "}
        <span className="whitespace-nowrap">
          {pending && "expires "}
          <RelativeTime at={pending ? action.expiresAt : action.createdAt} />
        </span>
      </p>
    </div>
  );
}
