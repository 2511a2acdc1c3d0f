"use client";

import { type ReactNode, useSyncExternalStore } from "react";
import { formatDuration } from "@/lib/domain/duration";

const TICK_MS = 5_000;

function subscribe(tick: () => void): () => void {
  const timer = setInterval(tick, TICK_MS);
  return () => clearInterval(timer);
}
const currentTick = (): number => Math.floor(Date.now() / TICK_MS);

/** `9 min ago` or `in 3 h`, kept fresh, with the exact local time on hover. */
export function RelativeTime({ at }: { at: string }): ReactNode {
  useSyncExternalStore(subscribe, currentTick, currentTick);
  const seconds = Math.round((Date.parse(at) - Date.now()) / 1000);
  const span = formatDuration(Math.abs(seconds));
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()} className="whitespace-nowrap">
      {seconds > 1 ? `in ${span}` : seconds > -10 ? "just now" : `${span} ago`}
    </time>
  );
}
