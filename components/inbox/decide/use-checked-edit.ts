import { useMemo } from "react";
import { useDebounced } from "@/components/ui/use-debounced";
import type { Action } from "@/lib/contract/actions";
import { readArgs } from "@/lib/contract/exact-json";
import type { JsonObject } from "@/lib/domain/json";
import type { Assessment } from "@/lib/domain/reversibility/assess";
import { useEditCheck } from "@/lib/queries/action-detail";
import { draftProblems, type EditDraft, jsonOf } from "./edit-draft";

export interface CheckedEdit {
  /** What an approval would run: the action's own while there is no readable edit. */
  args: JsonObject;
  /** The edit as it stood at the last pause in typing. */
  checked?: JsonObject;
  assessment: Assessment;
  problems: string[];
  /** The server has yet to see the latest keystroke. */
  checking: boolean;
}

export function useCheckedEdit(action: Action, draft: EditDraft | null): CheckedEdit {
  const { syntax, json, args } = useMemo(() => {
    const syntax = draft === null ? [] : draftProblems(draft);
    const json = draft === null || syntax.length > 0 ? null : jsonOf(draft);
    return { syntax, json, args: json === null ? null : readArgs(json) };
  }, [draft]);
  const paused = useDebounced(json);
  const check = useEditCheck(action.id, paused);
  const checked = useMemo(() => (paused === null ? undefined : readArgs(paused)), [paused]);
  if (args === null)
    return { checked, args: action.args, assessment: action.reversibility, problems: syntax, checking: false };
  return {
    args,
    checked,
    assessment: check.data?.reversibility ?? action.reversibility,
    problems: check.error ? [`The edit could not be checked. ${check.error.message}`] : (check.data?.problems ?? []),
    checking: paused !== json || check.isFetching,
  };
}
