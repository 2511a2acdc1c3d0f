import { ShieldCheck, ShieldQuestion } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Panel } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import type { Service } from "@/lib/contract/services";
import type { Tuning } from "@/lib/contract/tuning";
import { CHECKS_TO_CALIBRATE } from "@/lib/domain/calibration/chance";
import { queryString } from "@/lib/queries/api";
import { counted, formatCount, formatShare, formatTau } from "../figures";

interface GuaranteeProps {
  service: Service;
  tuning: Tuning;
}

export function MissWarning({ service, tuning: { warning } }: GuaranteeProps): ReactNode {
  if (!warning) return null;
  const { misses, checks, significant } = warning;
  return (
    <Notice tone={significant ? "bad" : "warn"}>
      <strong>Misses are over your target of {formatShare(service.targetUar)}.</strong> At the τ in force, {misses} of
      the last {counted(checks, "spot check")} that needed a person would run unasked.{" "}
      {significant ? "Raise τ, or look for an allow rule that is too wide." : "That may still be chance."}
    </Notice>
  );
}

function Claim({ service, tuning: { certificate, checks, tau } }: GuaranteeProps): ReactNode {
  const target = formatShare(service.targetUar);
  if (certificate.tau === null) {
    return (
      <>
        <p className="flex items-center gap-2 font-semibold text-xl tracking-tight">
          <ShieldQuestion aria-hidden className="size-5 text-muted" /> Not yet
        </p>
        <p>
          To promise that at most {target} of needed Asks are missed, it takes at least{" "}
          <strong>{counted(certificate.moreNeeded, "more spot check")}</strong> that needed a person. There{" "}
          {checks.needed === 1 ? "is" : "are"} {formatCount(checks.needed)} so far.
        </p>
      </>
    );
  }
  const kept = tau >= certificate.tau;
  return (
    <>
      <p className="flex flex-wrap items-center gap-2 font-semibold text-xl tracking-tight">
        <ShieldCheck aria-hidden className="size-5 text-good" /> {formatTau(certificate.tau)} or higher
        <Badge tone={kept ? "good" : "warn"}>{kept ? "The τ in force is covered" : "The τ in force is lower"}</Badge>
      </p>
      <p>
        With 95% confidence, at most {target} of the actions that need a person run unasked, while traffic stays like
        the sample. It missed {certificate.misses} of {formatCount(checks.needed)}, for an upper bound of{" "}
        {formatShare(certificate.upperBound)}.
      </p>
    </>
  );
}

export function Guarantee({ service, tuning }: GuaranteeProps): ReactNode {
  const { model, checks, calibratedOn } = tuning;
  const facts = {
    Model: model ? <Text>{model}</Text> : "Unnamed",
    "Spot checks": `${formatCount(checks.needed + checks.couldRun)} labelled; ${formatShare(service.spotCheckRate)} of actions are drawn`,
    "The budget's p":
      calibratedOn === null
        ? `Uncalibrated until ${CHECKS_TO_CALIBRATE} checks`
        : `Calibrated on ${counted(calibratedOn, "check")}`,
  };
  const label = (
    <ButtonLink href={`/spot-checks${queryString({ service: service.name })}`}>Label spot checks</ButtonLink>
  );
  return (
    <Panel title="Certified τ" actions={label}>
      <Claim service={service} tuning={tuning} />
      {checks.voided > 0 && (
        <Notice>
          The model has changed, which voids {counted(checks.voided, "spot check")} and any τ certified by them.
        </Notice>
      )}
      <dl className="mt-auto divide-y border-t text-[13px]">
        {Object.entries(facts).map(([name, value]) => (
          <div key={name} className="flex justify-between gap-4 py-2 last:pb-0">
            <dt className="shrink-0 text-muted">{name}</dt>
            <dd className="wrap-anywhere text-right">{value}</dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}
