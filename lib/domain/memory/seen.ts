import { isFailure } from "../grounding";
import { tokensOf } from "../grounding-text";
import type { JsonScalar } from "../json";
import type { Snapshot } from "../snapshot";
import { scalarsOf, valueAt } from "./arguments";

const MOST_VALUES = 200;
const JOINED_BEFORE = /(?<!\\(?=[nrt]$))[\p{L}\p{N}_]$|[\p{L}\p{N}][.@/+-]$/u;
const JOINED_AFTER = /^([\p{L}\p{N}_]|[.@/-][\p{L}\p{N}])/u;

/** `/home` is not in `/home/ana`, and `ana@a.io` is not in `diana@a.io`. */
function holdsWhole(text: string, value: string): boolean {
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length)) {
    const end = at + value.length;
    if (!JOINED_BEFORE.test(text.slice(Math.max(0, at - 2), at)) && !JOINED_AFTER.test(text.slice(end, end + 2)))
      return true;
  }
  return false;
}

function mentions(written: string, value: string | number): boolean {
  // Neither 1 nor 200 is in 1,200.
  const text = /^\d{1,3}$/.test(`${value}`) ? written.replace(/(?<=\d),(?=\d{3}\b)/g, "") : written;
  const spellings = [`${value}`, JSON.stringify(`${value}`).slice(1, -1)];
  if (spellings.some((spelling) => holdsWhole(text, spelling))) return true;
  // An amount may be written as 1,200.50.
  const amounts = typeof value === "number" ? text.match(/(?<![\w.,-])\d{1,15}[.,][\d.,]{0,20}\d(?!\w)/g) : null;
  return amounts?.some((amount) => tokensOf(amount).join() === `${value}`) ?? false;
}

/**
 * Whether the task or a look-up showed an argument's every value. This grants, so it is stricter than the sources
 * on a card: the spelling must match, and a step that was itself given the value only echoes it.
 */
export function seenIn({
  task,
  history,
  action,
}: Pick<Snapshot, "task" | "history" | "action">): (arg: string) => boolean {
  const known = new Map<string, boolean>();
  const shown = (value: JsonScalar): boolean => {
    if (value === null || typeof value === "boolean" || !/[\p{L}\p{N}]/u.test(`${value}`)) return false;
    return (
      mentions(task, value) ||
      history.some(
        ({ args, observation }) =>
          mentions(observation, value) && !isFailure(observation) && !echoes(JSON.stringify(args), value),
      )
    );
  };
  return (arg) => {
    if (!known.has(arg)) {
      const values = scalarsOf(valueAt(action.args, arg) ?? null);
      known.set(arg, values.length > 0 && values.length <= MOST_VALUES && values.every(shown));
    }
    return known.get(arg) === true;
  };
}

/** Looser than `mentions`: a look-up of `w123` that answers `#W123` has shown nothing new. */
function echoes(given: string, value: string | number): boolean {
  return ` ${tokensOf(given).join(" ")} `.includes(` ${tokensOf(`${value}`).join(" ")} `);
}
