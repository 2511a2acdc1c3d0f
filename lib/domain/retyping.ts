import { subjectOf, toolWords } from "./headline";
import type { Assessment } from "./reversibility/assess";
import type { ToolCall } from "./snapshot";

/** Known to be beyond undoing. A tool without an annotation is only not known to be undoable. */
export function isPermanent({ mutates, passes }: Assessment): boolean {
  return mutates && !passes;
}

export interface Retyping {
  /** The argument's name, or `tool`. */
  name: string;
  expected: string;
}

/** Short enough to type, and on every keyboard. */
const TYPABLE = /^[!-~]([ -~]{0,48}[!-~])?$/;

/** What to retype before approving an action that has no undo and stakes at least the run's whole budget. */
export function retypingFor(call: ToolCall, assessment: Assessment, runLimit: number): Retyping | null {
  const hasUndo = !assessment.mutates || (assessment.passes && assessment.tier !== "provisional");
  if (hasUndo || (assessment.stake !== null && assessment.stake < runLimit)) return null;
  const { amount, target } = subjectOf(call);
  const leaf = [amount, target].find((candidate) => candidate && TYPABLE.test(String(candidate.value)));
  if (leaf) return { name: leaf.key, expected: String(leaf.value) };
  const tool = toolWords(call.tool);
  return TYPABLE.test(tool) ? { name: "tool", expected: tool } : { name: "word", expected: "approve" };
}

/** An amount may be typed as the headline shows it: `4,800.00` for 4800. */
export function isRetyped({ expected }: Retyping, typed: string): boolean {
  const text = typed.trim();
  const isAmount = /^-?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?$/.test(text);
  const plain = (digits: string): string => digits.replaceAll(",", "").replace(/(\.\d*[1-9])0+$|\.0+$/, "$1");
  return text === expected || (isAmount && plain(text) === plain(expected));
}
