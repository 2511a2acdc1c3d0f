import { useState } from "react";
import type { EditDraft } from "./edit-draft";

export interface Draft {
  note: string;
  /** With the digest of the arguments that it started from. */
  edit?: { digest: string; args: EditDraft };
}

// In memory only: a draft may hold a secret.
const drafts = new Map<string, Draft>();

/** What a reviewer has typed for an action. It outlasts a refetch, and a look at another action. */
export function useDraft(id: string): [Draft, (change: Partial<Draft>) => void] {
  const [draft, setDraft] = useState(drafts.get(id) ?? { note: "" });
  const change = (changes: Partial<Draft>): void => {
    const changed = { ...draft, ...changes };
    drafts.set(id, changed);
    setDraft(changed);
  };
  return [draft, change];
}

export function dropDraft(id: string): void {
  drafts.delete(id);
}
