"use client";

import clsx from "clsx";
import { ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { Service } from "@/lib/contract/services";
import type { TauPoint, Tuning } from "@/lib/contract/tuning";
import { counted, formatTau } from "../figures";
import { Histogram } from "./histogram";
import { Legend } from "./legend";
import { OPINION_LOOKS } from "./opinions";

const THUMB = [
  "[&::-webkit-slider-thumb]:size-5 [&::-webkit-slider-thumb]:appearance-none [&::-webkit-slider-thumb]:rounded-full",
  "[&::-webkit-slider-thumb]:border-4 [&::-webkit-slider-thumb]:border-accent [&::-webkit-slider-thumb]:bg-surface",
  "[&::-moz-range-thumb]:size-3 [&::-moz-range-thumb]:rounded-full [&::-moz-range-thumb]:border-4",
  "[&::-moz-range-thumb]:border-accent [&::-moz-range-thumb]:bg-surface",
].join(" ");

interface SliderProps {
  presets: Service["presets"];
  tuning: Tuning;
  point: TauPoint;
  onMove(tau: number): void;
}

const along = (tau: number): string => `${tau * 100}%`;

export function Slider({ presets, tuning, point: { tau, asks }, onMove }: SliderProps): ReactNode {
  const certified = tuning.certificate.tau;
  const marks = [
    { name: "Autonomous", at: presets.autonomous },
    { name: "Balanced", at: presets.balanced },
    { name: "Conservative", at: presets.conservative },
    ...(certified === null ? [] : [{ name: "Certified", at: certified, proven: true }]),
  ];
  return (
    <div className="flex flex-col gap-3">
      {/* The margin is half a thumb, by which a range's ends lie inside its box. */}
      <div className="relative mx-2.5 mb-9 h-48">
        <div className="absolute inset-y-0 left-0 rounded-tl-md bg-warn-soft/60" style={{ width: along(tau) }} />
        <div className="absolute inset-y-0 w-0.5 -translate-x-1/2 bg-accent" style={{ left: along(tau) }} />
        {tau !== tuning.tau && (
          <div
            className="absolute inset-y-0 border-line-strong border-l border-dashed"
            style={{ left: along(tuning.tau) }}
          />
        )}
        <div aria-hidden className="absolute top-1.5 font-medium text-xs" style={{ left: along(tau) }}>
          {tau > 0.15 && <span className="absolute right-2 text-warn">Ask</span>}
          {tau < 0.8 && <span className="absolute left-2 text-good">Execute</span>}
        </div>
        <div role="img" aria-label="Histogram of the recent actions' q" className="relative h-full">
          <Histogram bins={tuning.histogram} />
        </div>
        <div aria-hidden className="absolute inset-x-0 top-full h-1 rounded-full bg-line-strong/50">
          {marks.map(({ name, at, proven }) => (
            <span
              key={name}
              className={clsx(
                "absolute top-1 flex -translate-x-1/2 flex-col items-center",
                proven ? "text-good" : "text-muted",
              )}
              style={{ left: along(at) }}
            >
              <span className={clsx("w-px bg-current", proven ? "h-5" : "h-2")} />
              {proven ? (
                <ShieldCheck className="size-3.5" />
              ) : (
                <span className="text-[11px] leading-3">{formatTau(at)}</span>
              )}
            </span>
          ))}
        </div>
        <input
          type="range"
          aria-label="τ"
          aria-valuetext={`${formatTau(tau)}: ${counted(asks, "Ask")} in ${counted(tuning.actions, "action")}`}
          min={0}
          max={1}
          step={0.01}
          value={tau}
          onChange={({ target }) => onMove(target.valueAsNumber)}
          className={clsx(
            "absolute -bottom-6 -left-2.5 h-11 w-[calc(100%+1.25rem)] cursor-ew-resize appearance-none rounded-md bg-transparent",
            THUMB,
          )}
        />
      </div>
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3">
        <div className="flex flex-wrap gap-2">
          {marks.map(({ name, at, proven }) => (
            <Button
              key={name}
              aria-pressed={at === tau}
              className="aria-pressed:border-accent aria-pressed:bg-accent-soft"
              onClick={() => onMove(at)}
            >
              {proven && <ShieldCheck aria-hidden className="text-good" />}
              {name} <span className="text-muted tabular-nums">{formatTau(at)}</span>
            </Button>
          ))}
        </div>
        <Legend entries={Object.values(OPINION_LOOKS)} />
      </div>
    </div>
  );
}
