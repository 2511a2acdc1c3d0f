"use client";

import type { UseMutationResult } from "@tanstack/react-query";
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { RememberMenu } from "@/components/memory/remember-menu";
import { Button } from "@/components/ui/button";
import { Field, Input, Textarea } from "@/components/ui/field";
import { Kbd } from "@/components/ui/kbd";
import { ErrorNotice, Notice } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import type { Action, DecisionInput } from "@/lib/contract/actions";
import { writeJson } from "@/lib/contract/exact-json";
import type { ActionDetail } from "@/lib/contract/inbox";
import { LIMITS } from "@/lib/contract/limits";
import type { RememberChoice } from "@/lib/contract/memory";
import { headlineOf } from "@/lib/domain/headline";
import { isRetyped, retypingFor } from "@/lib/domain/retyping";
import { ArgumentEditor } from "./argument-editor";
import { fieldsOf } from "./edit-draft";
import { useCheckedEdit } from "./use-checked-edit";
import { useDraft } from "./use-draft";

export const MODES = {
  deny: { decision: "deny", title: "Deny", commit: "Confirm denial", note: "Tell the agent why (optional)" },
  answer: { decision: "answer", title: "Answer", commit: "Send answer", note: "Your answer. The action will not run." },
  edit: { decision: "approve", title: "Edit", commit: "Approve with edits", note: "Note for the agent (optional)" },
  approve: { decision: "approve", title: "Approve", commit: "Confirm approval", note: "Note for the agent (optional)" },
} as const;
export type Mode = keyof typeof MODES;

interface ComposerProps {
  detail: ActionDetail;
  mode: Mode;
  sending: UseMutationResult<Action, Error, DecisionInput>;
  onCommit(decision: DecisionInput): void;
  onClose(): void;
}

/** The second step of every decision. */
export function Composer({ detail: { action, schema }, mode, sending, onCommit, onClose }: ComposerProps): ReactNode {
  const { decision, title, commit, note } = MODES[mode];
  const form = useRef<HTMLFormElement>(null);
  const [draft, changeDraft] = useDraft(action.id);
  const [digest, setDigest] = useState((mode === "edit" && draft.edit?.digest) || action.digest);
  const [retyped, setRetyped] = useState("");
  const [remember, setRemember] = useState<RememberChoice>();
  const [committed, setCommitted] = useState(false);
  const unedited = useMemo(() => fieldsOf(writeJson(action.args)), [action.args]);
  const editing = mode === "edit" ? (draft.edit?.args ?? unedited) : null;
  const { args, checked, assessment, problems, checking } = useCheckedEdit(action, editing);
  const call = { tool: action.tool, args };
  const retyping = decision === "approve" ? retypingFor(call, assessment, action.budget.limit) : null;
  const outdated = digest !== action.digest;
  const ready =
    !outdated &&
    (checking || problems.length === 0) &&
    (!retyping || isRetyped(retyping, retyped)) &&
    (mode !== "answer" || draft.note.trim() !== "");

  // A commit made in the same breath as the last keystroke waits for that keystroke's check.
  const send = useEffectEvent(() => {
    setCommitted(false);
    if (ready && !sending.isPending)
      onCommit({ decision, digest, remember, note: draft.note.trim() || undefined, args: editing ? args : undefined });
  });
  useEffect(() => {
    if (committed && !checking) send();
  }, [committed, checking]);

  useEffect(() => {
    // A phone's keyboard would cover the card, so it opens only where words are needed.
    const needsWords = mode === "answer" || (mode !== "approve" && matchMedia("(pointer: fine)").matches);
    const first = form.current?.querySelector<HTMLElement>(needsWords ? "textarea, select" : "[name=retyped]");
    (first ?? form.current)?.focus();
  }, [mode]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.defaultPrevented || !form.current?.contains(event.target as Node)) return;
    if (event.key === "Escape") onClose();
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || event.repeat)) return;
    event.preventDefault();
    if (!event.repeat) setCommitted(true);
  };

  return (
    <form
      ref={form}
      tabIndex={-1}
      aria-label={title}
      onKeyDown={onKeyDown}
      onChange={() => setCommitted(false)}
      onSubmit={(event) => {
        event.preventDefault();
        setCommitted(true);
      }}
      className="flex max-h-[65dvh] flex-col gap-3 outline-none"
    >
      <p className="line-clamp-2 wrap-anywhere shrink-0 text-muted">
        <span className="font-semibold text-ink">{title}</span> · <Text>{headlineOf(call)}</Text>
      </p>
      <div className="relative -m-1 flex min-h-0 flex-col gap-3 overflow-y-auto p-1">
        {outdated && (
          <Notice tone="warn">
            <p className="mb-2">Somebody changed the arguments while you were deciding. Read the card again.</p>
            <Button
              className="text-ink"
              onClick={() => {
                setDigest(action.digest);
                changeDraft({ edit: undefined });
              }}
            >
              Go on with the new arguments
            </Button>
          </Notice>
        )}
        {editing !== null && (
          <ArgumentEditor
            call={{ ...action, schema }}
            draft={editing}
            problems={problems}
            onChange={(edited) => changeDraft({ edit: { digest, args: edited } })}
          />
        )}
        {retyping && (
          <Field label={`The stake is high and there is no undo. Type ${retyping.expected} to approve.`}>
            <Input
              name="retyped"
              autoComplete="off"
              autoCapitalize="off"
              placeholder={retyping.name}
              className="shrink-0 font-mono"
              value={retyped}
              onChange={({ target }) => setRetyped(target.value)}
            />
          </Field>
        )}
        <Textarea
          aria-label={note}
          placeholder={note}
          rows={decision === "approve" ? 1 : 2}
          maxLength={LIMITS.noteCharacters}
          className="field-sizing-content max-h-32 min-h-11 shrink-0 resize-none max-md:py-2 md:min-h-8"
          value={draft.note}
          onChange={({ target }) => changeDraft({ note: target.value })}
        />
        <RememberMenu action={action} args={checked} decision={decision} value={remember} onChange={setRemember} />
      </div>
      <ErrorNotice error={sending.error} />
      <div className="flex shrink-0 items-center justify-between gap-2">
        <Button onClick={onClose}>Back</Button>
        <Button
          type="submit"
          variant={decision === "deny" ? "danger" : "primary"}
          disabled={!ready}
          // The second half of a double click on the button that stood here.
          onClick={(event) => event.detail > 1 && event.preventDefault()}
        >
          {sending.isPending ? "Sending…" : commit}
          <span aria-hidden className="flex gap-0.5 max-md:hidden">
            <Kbd>Ctrl</Kbd>
            <Kbd>↵</Kbd>
          </span>
        </Button>
      </div>
    </form>
  );
}
