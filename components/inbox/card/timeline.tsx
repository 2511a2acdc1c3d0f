"use client";

import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { FoldButton, FoldedText } from "@/components/ui/folded-text";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import { isFailure } from "@/lib/domain/grounding";
import type { Step } from "@/lib/domain/snapshot";
import { describeCall, shorten } from "@/lib/domain/wording";
import { argumentRows } from "./argument-rows";
import { useMask } from "./secrets";
import type { Shown } from "./shown";

const FIRST_STEPS = 6;

const EVENT_WORDS: Record<string, string> = {
  routed: "sent this action",
  endorsed: "gave the first approval",
  approved: "approved it",
  denied: "denied it",
  answered: "answered",
  expired: "let it expire",
  cancelled: "cancelled it",
  redeemed: "took the grant",
  reported: "reported the outcome",
  reopened: "reopened it",
  click_refused: "clicked a button, and was turned away",
};

function Entry({ marked, children }: { marked?: boolean; children: ReactNode }): ReactNode {
  return (
    <li className="group relative min-w-0 pb-2.5 pl-5 last:pb-0">
      <span className="absolute top-3 -bottom-2 left-[3.5px] w-px bg-line group-last:hidden" />
      <span
        className={clsx(
          "absolute top-1.5 left-0 size-2 rounded-full",
          marked ? "bg-accent" : "border border-line-strong bg-surface",
        )}
      />
      {children}
    </li>
  );
}

function Excerpt({ label, children }: { label: string; children: string }): ReactNode {
  return (
    <div className="mt-1.5 rounded-md border bg-canvas px-2.5 py-1.5 font-mono text-xs leading-5">
      <p className="font-sans text-muted">{label}</p>
      <FoldedText characters={1_500} lines={20}>
        {children}
      </FoldedText>
    </div>
  );
}

function PastStep({ step }: { step: Step }): ReactNode {
  const mask = useMask();
  const [open, setOpen] = useState(false);
  const observation = mask(step.observation);
  const rows = open ? argumentRows(step.args) : [];
  return (
    <Entry>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="block w-full rounded-sm text-left max-md:min-h-11"
      >
        <span className="flex items-center gap-1.5">
          <span className="truncate font-mono text-[13px]">
            <Text>{mask(describeCall(step))}</Text>
          </span>
          {isFailure(step.observation) && <Badge tone="bad">failed</Badge>}
          <ChevronRight aria-hidden className={clsx("size-3.5 shrink-0 text-muted", open && "rotate-90")} />
        </span>
        {!open && (
          <span className="flex gap-2 text-muted text-xs">
            <span className="truncate">
              <Text>{shorten(observation, 200) || "No result was recorded."}</Text>
            </span>
            {observation.length > 40 && (
              <span className="shrink-0">{observation.length.toLocaleString("en-US")} characters</span>
            )}
          </span>
        )}
      </button>
      {rows.length > 0 && (
        <Excerpt label="Arguments">{rows.map((row) => `${row.path}: ${mask(row)}`).join("\n")}</Excerpt>
      )}
      {open && observation && <Excerpt label="Result">{observation}</Excerpt>}
    </Entry>
  );
}

/** The steps that the guard read, and then what has happened to this action. */
export function Timeline({
  detail: { history, events = [], observation },
}: {
  detail: Pick<Shown, "history" | "events" | "observation">;
}): ReactNode {
  const mask = useMask();
  const [all, setAll] = useState(false);
  const hidden = all ? 0 : Math.max(0, history.length - FIRST_STEPS);
  const firstReport = events.find(({ type }) => type === "action.reported");
  return (
    <div>
      {hidden > 0 && (
        <FoldButton open={false} onClick={() => setAll(true)}>
          Show {hidden} earlier {hidden === 1 ? "step" : "steps"}
        </FoldButton>
      )}
      <ol className="mt-1">
        {history.map((step, index) => index >= hidden && <PastStep key={index} step={step} />)}
        {events.map((event) => {
          const verb = event.type.replace(/^action\./, "");
          return (
            <Entry key={event.id} marked>
              <p className="wrap-anywhere text-muted">
                <span className="font-medium text-ink">
                  <Text>{event.by}</Text>
                </span>{" "}
                {EVENT_WORDS[verb] ?? verb.replace(/[._]/g, " ")} · <RelativeTime at={event.at} />
              </p>
              {event === firstReport && observation && <Excerpt label="Result">{mask(observation)}</Excerpt>}
            </Entry>
          );
        })}
      </ol>
    </div>
  );
}
