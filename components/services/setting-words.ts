import type { ServiceSettings } from "@/lib/contract/services";
import { formatAmount } from "@/lib/domain/money";
import { formatShare, formatTau } from "./figures";

export const MODE_NAMES = { enforce: "Enforcing", shadow: "Shadow", paused: "Paused" };
export const POLICY_NAMES = { escalate: "Ask a person", veto: "Refuse it", advisory: "Only record it" };
export const BACKEND_NAMES: Record<ServiceSettings["backend"], string> = {
  compact: "Compact model",
  "language-model": "Language model",
  "openai-compatible": "OpenAI-compatible endpoint",
  cascade: "Cascade",
};

const onOrOff = (on: boolean): string => (on ? "on" : "off");

type Words = { [Name in keyof ServiceSettings]: [label: string, show: (value: ServiceSettings[Name]) => string] };

const WORDS: Words = {
  tau: ["τ", (tau) => (tau === null ? "the model's" : formatTau(tau))],
  refuseCeiling: ["Refuse ceiling", (share) => (share === null ? "the model's" : formatShare(share))],
  policy: ["When an action cannot be undone", (policy) => POLICY_NAMES[policy]],
  budget: [
    "Budget",
    (limits) => (limits ? `${formatAmount(limits.run)} a run, ${formatAmount(limits.day)} a day` : "not enforced"),
  ],
  strictBudget: ["Strict charges", onOrOff],
  reviewerMiss: ["Reviewer miss rate", formatShare],
  mode: ["Mode", (mode) => MODE_NAMES[mode]],
  spotCheckRate: ["Spot-check rate", formatShare],
  targetUar: ["Target for missed Asks", formatShare],
  twoApproversAbove: ["Two approvers above", (stake) => (stake === null ? "never" : formatAmount(stake))],
  consent: ["End-user consent", onOrOff],
  backend: ["Back end", (backend) => BACKEND_NAMES[backend]],
  guardDeadlineSeconds: ["Guard deadline", (seconds) => (seconds === null ? "the server's" : `${seconds} s`)],
};

export function settingLabel(name: keyof ServiceSettings): string {
  return WORDS[name][0];
}

export function settingText<Name extends keyof ServiceSettings>(name: Name, settings: ServiceSettings): string {
  return WORDS[name][1](settings[name]);
}
