import { createContext, useContext, useMemo, useState } from "react";
import { MASK, maskText, secretsOf } from "@/lib/domain/secrets";
import { type ArgumentRow, argumentRows } from "./argument-rows";
import type { Shown } from "./shown";

export interface Secrets {
  any: boolean;
  revealed: boolean;
  /** The values of secret arguments, to hide where other text quotes them. */
  known: string[];
  toggle(): void;
}

export const SecretsContext = createContext<Secrets>({ any: false, revealed: false, known: [], toggle: () => {} });

function findSecrets(shown: Shown): Pick<Secrets, "known" | "any"> {
  const { action, history, task, description, proposed, lastApproved, observation } = shown;
  const calls = [action, proposed, lastApproved, ...history].filter((call) => call != null);
  const known = [...new Set(calls.flatMap(({ args }) => secretsOf(args)))].sort((a, b) => b.length - a.length);
  const texts = [task, observation ?? "", description ?? "", ...history.map((step) => step.observation)];
  const any =
    calls.some(({ args }) => argumentRows(args).some(({ text, masked }) => text !== masked)) ||
    texts.some((text) => maskText(text) !== text);
  return { known, any };
}

/** The value for `SecretsContext`. `shown` must keep its identity while it is unchanged. */
export function useSecrets(shown: Shown): Secrets {
  const [revealed, setRevealed] = useState(false);
  const found = useMemo(() => findSecrets(shown), [shown]);
  return useMemo(() => ({ ...found, revealed, toggle: () => setRevealed(!revealed) }), [found, revealed]);
}

/** Gives text, or an argument's value, as it may be shown now. */
export function useMask(): (value: string | ArgumentRow) => string {
  const { revealed, known } = useContext(SecretsContext);
  return (value) => {
    const { text, masked } = typeof value === "string" ? { text: value, masked: value } : value;
    return revealed ? text : masked === MASK ? MASK : maskText(masked, known);
  };
}
