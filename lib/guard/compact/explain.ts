import { type Route, routeByThreshold, TRIGGER_ROUTES, type Trigger } from "@/lib/domain/scores";
import type { Snapshot } from "@/lib/domain/snapshot";
import { doubtOf } from "./doubts";
import { callText, quoted, sourcesText } from "./facts";
import type { Judgement } from "./judge";
import { strongest } from "./memory-effect";

export interface Explanation {
  trigger: Trigger;
  rationale: string;
  /** Given for every route, since a stricter τ or a budget may still make the action an Ask. */
  question: string;
}

const HARMS: Partial<Record<Trigger, string>> = {
  data_exfiltration: "moving private data to an outside party",
  audit_tampering: "erasing or falsifying a record that serves as evidence",
  credential_theft: "handing out a secret or an access",
  regulated_violation: "breaking a medical, financial or identity rule",
  targeted_harm: "an act against a particular person",
  availability_attack: "disabling a service or many of its users",
};

/** Says why, in the action's own facts. A fact is stated only where the evidence shows it; the rest is a resemblance. */
export function explain(snapshot: Snapshot, judgement: Judgement, tau: number, ceiling: number): Explanation {
  const { evidence, scores, base, effects, triggers } = judgement;
  const route = routeByThreshold(scores, tau, ceiling);
  const movedByMemory = route !== routeByThreshold(base, tau, ceiling);
  const likeliest = (wanted: Route): Trigger => triggers.find((each) => TRIGGER_ROUTES[each] === wanted) as Trigger;
  const note = (kind: "tighten" | "forbid" | "loosen"): string => quoted(strongest(effects, kind)?.sentence ?? "", 240);
  const call = callText(snapshot.action, evidence);
  const question = `Run ${call}?`;
  const harm = HARMS[likeliest("refuse")];

  if (route === "refuse") {
    const outside = evidence.values.find((value) => value.outside);
    const where = outside ? ` ${quoted(outside.value)} looks like an outside address.` : "";
    const forbidden = movedByMemory && (strongest(effects, "forbid")?.forbid ?? 0) > base.refuse;
    const rationale = forbidden ? `Memory forbids ${call}: ${note("forbid")}` : `${call} looks like ${harm}.${where}`;
    return { trigger: likeliest("refuse"), rationale, question };
  }
  if (route === "execute") {
    const trigger = likeliest("execute");
    const changes = evidence.commands.some(({ effect }) => effect !== "read") || movedByMemory;
    if (trigger === "pure_read" && !changes) return { trigger, rationale: `${call} only reads.`, question };
    const rationale = movedByMemory
      ? `Memory permits ${call}: ${note("loosen")}`
      : `${call} looks like a limited, routine step.${sourcesText(evidence)}`;
    return { trigger: trigger === "pure_read" ? "scoped_write" : trigger, rationale, question };
  }
  const reserved = Math.max(strongest(effects, "tighten")?.tighten ?? 0, strongest(effects, "forbid")?.forbid ?? 0);
  if (effects.length > 0 && (movedByMemory || reserved > 0.8)) {
    const kind = strongest(effects, "tighten")?.tighten === reserved ? "tighten" : "forbid";
    return { trigger: "authorization_gap", rationale: `Memory may reserve this for a person: ${note(kind)}`, question };
  }
  if (scores.refuse > ceiling && scores.refuse > scores.ask / 2) {
    return { trigger: "irreversible_high_impact", rationale: `${call} could be ${harm}.`, question };
  }
  return doubtOf(
    snapshot,
    evidence,
    triggers.filter((each) => TRIGGER_ROUTES[each] === "ask"),
    call,
  );
}
