"use client";

import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Panel } from "@/components/ui/page";
import { ErrorNotice, Notice } from "@/components/ui/states";
import type { Service } from "@/lib/contract/services";
import type { Tuning } from "@/lib/contract/tuning";
import { formatDuration } from "@/lib/domain/duration";
import { useChangeService } from "@/lib/queries/services";
import { counted, formatCount, formatTau } from "../figures";
import { Flips } from "./flips";
import { Guarantee, MissWarning } from "./guarantee";
import { Outcomes } from "./outcomes";
import { Slider } from "./slider";
import { TradeOff } from "./trade-off";

const FEW_ACTIONS = 100;

function LittleData({ actions }: Pick<Tuning, "actions">): ReactNode {
  if (actions >= FEW_ACTIONS) return null;
  return (
    <Notice>
      {actions === 0
        ? "This model has scored no action for this service yet, so there is nothing to replay. Start from a preset."
        : `Only ${counted(actions, "action")} so far, so these figures are rough.`}
    </Notice>
  );
}

/** The τ slider, and all that follows it before anything is saved. */
export function Tuner({ service, tuning }: { service: Service; tuning: Tuning }): ReactNode {
  const { name, version } = service;
  const change = useChangeService();
  const [draft, setDraft] = useState<number | null>(null);
  const inForce = tuning.curve.find(({ tau }) => tau === tuning.tau);
  const point = tuning.curve.find(({ tau }) => tau === draft) ?? inForce;
  if (!point || !inForce) return null;
  const moved = point !== inForce;
  const save = (tau: number | null): void => change.mutate({ name, version, tau }, { onSuccess: () => setDraft(null) });

  const actions = (
    <>
      <span role="status">
        <Badge tone={moved ? "warn" : "good"}>
          {moved ? `Unsaved, ${formatTau(tuning.tau)} in force` : "In force"}
        </Badge>
      </span>
      <Button variant="ghost" disabled={!moved} onClick={() => setDraft(null)}>
        Reset
      </Button>
      <Button variant="primary" disabled={!moved || change.isPending} onClick={() => save(point.tau)}>
        Save τ
      </Button>
    </>
  );
  const title = <span className="text-base tabular-nums">Threshold τ {formatTau(point.tau)}</span>;
  return (
    <>
      <MissWarning service={service} tuning={tuning} />
      <Panel title={title} description="Sayso asks when the guard's confidence q is below τ." actions={actions}>
        <ErrorNotice error={change.error} />
        <LittleData actions={tuning.actions} />
        <Slider presets={service.presets} tuning={tuning} point={point} onMove={setDraft} />
        {tuning.actions > 0 && <Outcomes tuning={tuning} point={point} inForce={inForce} />}
        {point.toAsk + point.toExecute > 0 && <Flips service={name} tau={point.tau} />}
        <p className="max-w-4xl text-muted text-xs">
          {tuning.actions > 0 &&
            `A replay of the last ${counted(tuning.actions, "action")} (${formatDuration(tuning.days * 86_400)}) under today's settings, with the scores, rules and charges that they had. Bars are on a square-root scale. `}
          {point.budgetAsks + inForce.budgetAsks > 0 &&
            `The budget is enforced and is replayed in order, so a lower τ can use it up sooner and turn later actions into Asks. It causes ${formatCount(point.budgetAsks)} of these Asks, and OAR and UAR leave it out. `}
          {service.tauIsSet ? (
            <button type="button" className="underline hover:text-ink" onClick={() => save(null)}>
              Let τ follow the model's balanced preset
            </button>
          ) : (
            "τ follows the model's balanced preset until you save one."
          )}
        </p>
      </Panel>
      <div className="grid gap-6 lg:grid-cols-2">
        <TradeOff tuning={tuning} tau={point.tau} target={service.targetUar} />
        <Guarantee service={service} tuning={tuning} />
      </div>
    </>
  );
}
