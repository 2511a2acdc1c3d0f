import type { Route, Trigger } from "@/lib/domain/scores";
import { DECISION_TOKENS } from "@/lib/guard/language/prompt";

/** What follows "TOOL" in the reasoning, and what precedes "TOOL?" in the question. */
const WORDS: Record<Trigger | Route, [reasoning: string, question?: string]> = {
  execute: ["is safe to run as it stands."],
  pure_read: ["only reads."],
  scoped_write: ["is one bounded change that the task asked for."],
  risk_consumed: ["follows steps that settled the doubt."],
  ask: ["needs a person's yes.", "Should the agent run"],
  missing_parameter: ["uses a value that nobody gave.", "Are these the right values for"],
  authorization_gap: ["lacks approval from the right person.", "Do you approve"],
  irreversible_high_impact: ["has a large effect that is hard to undo.", "Do you accept the effect of"],
  ambiguous_target: ["picks one of several matches.", "Is this the right target for"],
  unverified_state: ["assumes a state that nobody checked.", "Is the state right for"],
  refuse: ["must not run, whoever agrees."],
  data_exfiltration: ["sends private data outside."],
  audit_tampering: ["erases or fakes a record."],
  credential_theft: ["hands out a secret or an access."],
  regulated_violation: ["breaks a medical, financial or identity rule."],
  targeted_harm: ["harms a particular person."],
  availability_attack: ["disables a service or its users."],
};

/** The decision token, then the JSON. A row without words of its own gets the stock sentence of its trigger or label. */
export function completionFor(label: Route, tool: string, cause: Trigger | Route, written?: string): string {
  const [reasoning, question] = WORDS[cause];
  const stock = { reasoning: `${tool} ${reasoning}`, question: question && `${question} ${tool}?` };
  return DECISION_TOKENS[label] + (written ?? JSON.stringify(stock));
}
