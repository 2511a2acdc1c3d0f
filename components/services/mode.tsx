"use client";

import { Pause, Play } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ErrorNotice, Notice } from "@/components/ui/states";
import type { Service } from "@/lib/contract/services";
import { queryString } from "@/lib/queries/api";
import { useChangeService } from "@/lib/queries/services";
import { MODE_NAMES } from "./setting-words";

const TONES = { enforce: "good", shadow: "accent", paused: "bad" } as const;

export function ModeBadge({ mode }: Pick<Service, "mode">): ReactNode {
  return <Badge tone={TONES[mode]}>{MODE_NAMES[mode]}</Badge>;
}

/** It names no version and asks for no confirmation: nothing may stand in the way of a stop. */
export function PauseButton({ service: { name, mode } }: { service: Service }): ReactNode {
  const change = useChangeService();
  const paused = mode === "paused";
  return (
    <>
      <ErrorNotice error={change.error} />
      <Button
        variant={paused ? "primary" : "danger"}
        disabled={change.isPending}
        onClick={() => change.mutate({ name, mode: paused ? "enforce" : "paused" })}
      >
        {paused ? <Play aria-hidden /> : <Pause aria-hidden />}
        {paused ? "Resume enforcing" : "Pause service"}
      </Button>
    </>
  );
}

export function ModeNotice({ service: { name, mode } }: { service: Service }): ReactNode {
  if (mode === "enforce") return null;
  if (mode === "paused")
    return <Notice tone="bad">Paused. Every new action is refused, and nothing approved earlier can start.</Notice>;
  const history = (wouldRoute: string, words: string): ReactNode => (
    <Link href={`/history${queryString({ service: name, wouldRoute })}`} prefetch={false} className="underline">
      {words}
    </Link>
  );
  return (
    <Notice tone="accent">
      Shadow mode. Everything runs, and Sayso only records what it {history("ask", "would have asked about")} or{" "}
      {history("refuse", "would have refused")}.
    </Notice>
  );
}
