import { DEFAULT_BUDGET, type Service, type ServiceChange } from "@/lib/contract/services";

const SHARES = ["refuseCeiling", "spotCheckRate", "targetUar", "reviewerMiss"] as const;
const NUMBERS = ["twoApproversAbove", "guardDeadlineSeconds"] as const;
export type NumberName = (typeof SHARES)[number] | (typeof NUMBERS)[number];

/** The settings as the form holds them: numbers as text, and shares in percent. */
export type Draft = Pick<Service, "mode" | "policy" | "backend" | "consent" | "strictBudget"> &
  Record<NumberName | "run" | "day", string> & { enforced: boolean };

const scaleOf = (name: NumberName): number => (SHARES.some((share) => share === name) ? 100 : 1);
/** In floats, 0.07 × 100 is not 7. */
const tidy = (value: number): number => Number(value.toPrecision(15));

export function draftOf(service: Service): Draft {
  const { mode, policy, backend, consent, strictBudget, budget } = service;
  const numbers = [...SHARES, ...NUMBERS].map((name) => {
    const value = service[name];
    return [name, value === null ? "" : String(tidy(value * scaleOf(name)))];
  });
  const { run, day } = budget ?? DEFAULT_BUDGET;
  const limits = { enforced: budget !== null, run: String(run), day: String(day) };
  return { mode, policy, backend, consent, strictBudget, ...limits, ...Object.fromEntries(numbers) };
}

/** Only what was edited, so that saving leaves another admin's change to other settings alone. */
export function changeOf(saved: Draft, edits: Partial<Draft>): ServiceChange {
  const { mode, policy, backend, consent, strictBudget } = edits;
  const numbers = [...SHARES, ...NUMBERS].flatMap((name) => {
    const text = edits[name];
    return text === undefined ? [] : [[name, text === "" ? null : tidy(Number(text) / scaleOf(name))]];
  });
  const { enforced, run, day } = { ...saved, ...edits };
  const budgetEdited = "enforced" in edits || "run" in edits || "day" in edits;
  const budget = budgetEdited ? (enforced ? { run: Number(run), day: Number(day) } : null) : undefined;
  return { mode, policy, backend, consent, strictBudget, budget, ...Object.fromEntries(numbers) };
}
