import { createContext, useContext } from "react";
import type { ActionDetail } from "@/lib/contract/inbox";
import { MASK, maskText, secretsOf } from "@/lib/domain/secrets";
import { type ArgumentRow, argumentRows } from "./argument-rows";

export interface Secrets {
  revealed: boolean;
  /** The values of secret arguments, to hide where other text quotes them. */
  known: string[];
  reveal(): void;
}

export const SecretsContext = createContext<Secrets>({ revealed: false, known: [], reveal: () => {} });

export function findSecrets(detail: ActionDetail): { known: string[]; any: boolean } {
  const { action, history, proposed, lastApproved, task, observation, description } = detail;
  const calls = [action, proposed, lastApproved, ...history].filter((call) => call !== null);
  const known = [...new Set(calls.flatMap(({ args }) => secretsOf(args)))].sort((a, b) => b.length - a.length);
  const texts = [task, observation ?? "", description ?? "", ...history.map((step) => step.observation)];
  const any =
    calls.some(({ args }) => argumentRows(args).some(({ text, masked }) => text !== masked)) ||
    texts.some((text) => maskText(text) !== text);
  return { known, any };
}

/** Gives text, or an argument's value, as it may be shown now. */
export function useMask(): (value: string | ArgumentRow) => string {
  const { revealed, known } = useContext(SecretsContext);
  return (value) => {
    const { text, masked } = typeof value === "string" ? { text: value, masked: value } : value;
    return revealed ? text : masked === MASK ? MASK : maskText(masked, known);
  };
}
