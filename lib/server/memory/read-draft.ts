import { SaysoError } from "@/lib/contract/errors";
import type { MemoryDraft, RuleDraft } from "@/lib/contract/memory";
import { canonicalJson } from "@/lib/domain/json";
import type { Bound, Rule } from "@/lib/domain/memory/rule";
import { maskArgs, maskText } from "@/lib/domain/secrets";
import { type Actor, authorize } from "../actor";
import { type Content, ruleContent } from "./stored-item";

/** An admin who is limited to some services may not touch what applies to all. */
export function authorizeItem(actor: Actor, persona: string, service: string | null): void {
  authorize(actor, "administer", { persona, service: service ?? "" });
}

function holdsSecret(bound: Bound): boolean {
  const value = "values" in bound ? bound.values : "value" in bound && bound.value;
  const args = { [bound.arg]: value };
  return canonicalJson(maskArgs(args)) !== canonicalJson(args);
}

/** `at` names the draft in errors, as in `items[3].`. */
export function readRule(draft: RuleDraft, at = ""): Rule {
  const refuse = (field: string, message: string): never => {
    throw new SaysoError("invalid", `${at}${field}: ${message}`, { field: at + field });
  };
  const { effect, service, tool, bounds, otherArguments = effect !== "allow" } = draft;
  if (effect === "allow") {
    if (service === null) refuse("service", "an allow rule names its service");
    if (tool === null) refuse("tool", "an allow rule names its tool");
    if (otherArguments) refuse("otherArguments", "an allow rule has a bound on every argument");
  }
  for (const [index, bound] of bounds.entries()) {
    if (holdsSecret(bound))
      refuse(`bounds[${index}]`, "this looks like a secret, which memory never holds; use the kind any");
    if (effect !== "allow" && bound.kind === "seen")
      refuse(`bounds[${index}]`, "only an allow rule takes the kind seen");
  }
  return { effect, service, tool, bounds, otherArguments };
}

export function readDraft(draft: MemoryDraft, at = ""): Content {
  const expiresAt = draft.expiresAt ? new Date(draft.expiresAt) : null;
  if (draft.kind === "rule") return { ...ruleContent(readRule(draft, at)), expiresAt };
  return { kind: "note", service: draft.service, text: maskText(draft.text), expiresAt };
}
