import { type Leaf, leavesOf } from "./json";
import { formatAmount } from "./money";
import { MASK, maskArgs, maskText } from "./secrets";
import type { ToolCall } from "./snapshot";
import { shorten } from "./wording";

const AMOUNT = /(^| )(amount|total|price|sum|cost)( |$)/;
const COMMAND = /^(command|cmd|script|sql|query|statement)$/;
const RECIPIENT = /^(to|recipients?|destination|payee|beneficiary)( |$)/;
const PARTY = /^(customer|user|account|client|vendor|employee|patient)( |$)/;
const NAMING = /(^| )(ids?|name|path|url|uri|email|number|branch|table|bucket|channel|host)$/;
const LONGEST_VALUE = 60;
const LONGEST_COMMAND = 90;

/** `cancelOrder` and `cancel_order` both give `cancel order`. */
function wordsOf(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/[_.\- ]+/g, " ")
    .trim()
    .toLowerCase();
}

/** A tool's name in words, without the prefix that an MCP host adds. */
export function toolWords(tool: string): string {
  return shorten(wordsOf(maskText(tool).replace(/^mcp__.+?__(?=.)/, "")) || tool, LONGEST_VALUE);
}

export interface Subject {
  amount?: Leaf;
  /** What it acts on, or the command that it runs. */
  target?: Leaf;
  /** How many values share the target's name, as the recipients of one message do. */
  targets: number;
}

/** The arguments that say most about a call. None is a secret. */
export function subjectOf({ tool, args }: ToolCall): Subject {
  const leaves = leavesOf(maskArgs(args)).filter(
    ({ value }) => typeof value === "number" || (typeof value === "string" && value.trim() !== "" && value !== MASK),
  );
  const amount = leaves.find(
    ({ path, key, value }) => path === key && AMOUNT.test(wordsOf(key)) && /^-?\d+(\.\d+)?$/.test(String(value)),
  );
  const rest = leaves.filter((leaf) => leaf !== amount).slice(0, 1_000);
  const toolNouns = toolWords(tool).split(" ").slice(1);
  const tests: ((key: string, leaf: Leaf) => boolean)[] = [
    (key) => COMMAND.test(key),
    (key) => RECIPIENT.test(key),
    (key) => amount !== undefined && PARTY.test(key),
    (key) => NAMING.test(key) && toolNouns.includes(key.split(" ")[0] ?? ""),
    (key) => NAMING.test(key),
    (_key, { value }) => String(value).length <= LONGEST_VALUE,
  ];
  const target = tests.map((test) => rest.find((leaf) => test(wordsOf(leaf.key), leaf))).find(Boolean);
  return { amount, target, targets: leaves.filter(({ key }) => key === target?.key).length };
}

/** An amount that two decimals would round is left as it is. */
function amountText({ value }: Leaf): string {
  return /^-?\d{1,13}(\.\d{1,2})?$/.test(String(value)) ? formatAmount(Number(value)) : shorten(String(value), 30);
}

function targetText(verb: string, target: Leaf, hasAmount: boolean): string {
  const key = wordsOf(target.key);
  const text = String(target.value).replace(/[ \t]*\r?\n\s*/g, " ↵ ");
  if (COMMAND.test(key)) return `: ${shorten(text, LONGEST_COMMAND)}`;
  const value = shorten(text, LONGEST_VALUE);
  if (RECIPIENT.test(key)) return ` to ${value}`;
  const noun = shorten(key.replace(/ (ids?|name|number)$/, ""), 30);
  const needsNoNoun = /^(ids?|name)$|(^| )(path|url|uri)$/.test(noun) || verb.replace(/s$/, "").endsWith(noun);
  if (needsNoNoun) return hasAmount ? ` for ${value}` : ` ${value}`;
  return hasAmount || NAMING.test(key) ? ` for ${noun} ${value}` : `: ${noun} ${value}`;
}

/** Such as `Refund 4,800.00 for customer cus_91`: made of the real arguments, never of the agent's account of them. */
export function headlineOf(call: ToolCall): string {
  const verb = toolWords(call.tool);
  const { amount, target, targets } = subjectOf(call);
  return [
    verb.charAt(0).toUpperCase() + verb.slice(1),
    amount ? ` ${amountText(amount)}` : "",
    target ? targetText(verb, target, amount !== undefined) : "",
    targets > 1 ? ` and ${targets - 1} more` : "",
  ].join("");
}
