import { tokensOf } from "@/lib/domain/grounding-text";
import type { Evidence } from "./action";
import type { Field } from "./records";
import { coverage, spaced, stem, stemsOf } from "./words";

/** A condition in a memory sentence, checked against the call's arguments and its target's record. */
export interface Condition {
  /** Null where the snapshot does not show the field. */
  holds: boolean | null;
  /** The fact that settles it, such as `amount is 74`. */
  fact: string;
  /** Where the condition ends in the sentence. */
  end: number;
}

const NUMBER = String.raw`[$€£]?(\d[\d,]{0,14}(?:\.\d+)?)(k\b)?`;
const BOUNDS: [RegExp, (actual: number, bound: number) => boolean][] = (
  [
    [`(?:at least|no (?:less|fewer) than|>=|≥|minimum of) ?${NUMBER}`, (a, b) => a >= b],
    [
      `(?:at most|up to|no (?:more|higher|longer|greater) than|within|<=|≤|maximum of|capped at|not exceed(?:ing)?)(?: an? \\w+ of)? ?${NUMBER}`,
      (a, b) => a <= b,
    ],
    [`${NUMBER}(?: ?[\\w%]+)? (?:or|and) (?:more|higher|above|over|greater|longer|older|up)\\b`, (a, b) => a >= b],
    [`${NUMBER}(?: ?[\\w%]+)? (?:or|and) (?:less|lower|below|under|fewer|shorter)\\b`, (a, b) => a <= b],
    [
      `(?<!no |not )(?:above|over|exceed(?:s|ing)?|beyond|past|passes|tops|after|(?:more|greater|higher|larger|longer|older|bigger) than|>|über|más de|plus de) ?${NUMBER}`,
      (a, b) => a > b,
    ],
    [
      `(?<!no )(?:below|under|before|(?:less|fewer|lower|smaller|shorter|younger|newer) than|<|unter|menos de|moins de) ?${NUMBER}`,
      (a, b) => a < b,
    ],
  ] as [string, (a: number, b: number) => boolean][]
).map(([pattern, test]) => [new RegExp(pattern, "gi"), test]);

const SMALL_NUMBERS = "one two three four five six seven eight nine ten".split(" ");
const STATED_FIELD = /(?<=\b(?:if|when|whenever|where|whose|and|or) )\w+[_.][\w.]+ (?:is|equals)(?: not)? [\w-]+/g;
const MONEY = /amount|total|price|cost|value|sum|fee|cents/i;

/** Number words as digits, so that bounds such as `five or more` are found. */
export function withDigits(sentence: string): string {
  return sentence.replace(
    new RegExp(
      `\\b(?<=(?:than|over|under|above|below|beyond|up to|least|most) )(${SMALL_NUMBERS.join("|")})\\b|\\b(${SMALL_NUMBERS.join("|")})(?= or )`,
      "gi",
    ),
    (word) => `${SMALL_NUMBERS.indexOf(word.toLowerCase()) + 1}`,
  );
}

function numericFields({ values, fields }: Evidence): { given: Field[]; observed: Field[] } {
  const isNumeric = ({ value }: Field): boolean => /^[$€£]?-?\d[\d,]*(\.\d+)? ?[a-z%]{0,5}$|^\d\d:\d\d$/i.test(value);
  const lists = new Map<string, number>();
  for (const { path, key } of values) if (path.endsWith("]")) lists.set(key, (lists.get(key) ?? 0) + 1);
  const given = values.filter(({ kind }) => kind !== "id").map(({ key, value }) => ({ key, value: `${value}` }));
  return {
    given: [...given.filter(isNumeric), ...[...lists].map(([key, count]) => ({ key, value: `${count}` }))],
    observed: fields.filter((field) => isNumeric(field) && !/(^|_)id$/i.test(field.key)),
  };
}

function boundConditions(sentence: string, evidence: Evidence): Condition[] {
  const { given, observed } = numericFields(evidence);
  return BOUNDS.flatMap(([pattern, test]) =>
    [...sentence.matchAll(pattern)].map((match) => {
      const end = match.index + match[0].length;
      const before =
        sentence
          .slice(0, match.index)
          .split(/ (?:and|or|when|if|but) /)
          .at(-1) ?? "";
      const near = stemsOf(`${before.slice(-45)} ${match[0]} ${sentence.slice(end).split(" ", 3).join(" ")}`);
      const named = [...given, ...observed]
        .map((field) => ({ field, fit: coverage(stemsOf(field.key), near) }))
        .filter(({ fit }) => fit >= 0.5)
        .sort((a, b) => b.fit - a.fit)[0]?.field;
      const namesAField = /\w[_.]\w+ (is |of )?$/.test(before);
      const guess = given.find(({ key }) => MONEY.test(key)) ?? given[0] ?? observed.find(({ key }) => MONEY.test(key));
      const field = named ?? (namesAField ? undefined : guess);
      if (!field) return { holds: null, fact: "", end };
      const bound = Number(match[1]?.replaceAll(",", "")) * (match[2] ? 1000 : 1);
      const actual = Math.abs(Number.parseFloat(field.value.replace(/[$€£,]/g, "")));
      const inCents = /cents/i.test(field.key) && !/cents/i.test(sentence);
      return {
        holds: test(inCents ? actual / 100 : actual, bound),
        fact: `${spaced(field.key)} is ${field.value}`,
        end,
      };
    }),
  );
}

/** Conditions such as `status is not closed` or `with role owner`, found by the names of the fields at hand. */
function fieldConditions(sentence: string, { values, fields }: Evidence): Condition[] {
  const all = [
    ...values.filter(({ kind }) => kind !== "text").map(({ key, value }) => ({ key, value: `${value}` })),
    ...fields,
  ];
  const conditions: Condition[] = [];
  const done = new Set<string>();
  for (const { key } of all.slice(0, 150)) {
    const name = spaced(key);
    if (name.length < 2 || name.length > 40 || done.has(name)) continue;
    done.add(name);
    const pattern = `(?<![\\w-])${name.replaceAll(" ", "[_ ]?")}(?![\\w-]|\\.\\w)( is| are| equals| set to| of| ?[=:]+| says| stays| remains)?( not| isn't| other than| anything but)? ?((?:(?! and | when | if | but | because |[;,] |\\.(?: |$)).){1,60})`;
    const match = new RegExp(pattern, "i").exec(sentence);
    if (!match) continue;
    const [whole, verb, negated, stated = ""] = match;
    if (BOUNDS.some(([bound]) => `${stated} or more`.search(bound) === 0)) continue;
    const words = new Set(tokensOf(stated).map(stem));
    const actuals = all.filter((field) => spaced(field.key) === name).slice(0, 3);
    const equal = actuals.find(({ value }) =>
      /^(|null)$/.test(value)
        ? /empty|blank|missing|null|unset/.test(stated)
        : coverage(new Set(tokensOf(value).map(stem)), words) === 1,
    );
    // A mismatch counts only where the words are plainly a condition: `if status is open`, `orders.status open`.
    const lead = sentence.slice(Math.max(0, match.index - 40), match.index);
    const introduced =
      /\b(if|when|whenever|where|whose|unless|once|with|and|or|as|provided|while)( the| its)? (\w+(\.|'s ))*$/i.test(
        lead,
      );
    if (!equal && !(verb && introduced) && !/\w\.$/.test(lead)) continue;
    const fact = `${name} is ${(equal ?? actuals[0])?.value.slice(0, 40) || "empty"}`;
    const end = match.index + whole.length - stated.length + (/^\S+( or \S+)*/.exec(stated)?.[0].length ?? 0);
    conditions.push({ holds: (equal !== undefined) !== (negated !== undefined), fact, end });
  }
  return conditions;
}

export function conditionsIn(sentence: string, evidence: Evidence): Condition[] {
  const checked = [...boundConditions(sentence, evidence), ...fieldConditions(sentence, evidence)];
  const unchecked = [...sentence.matchAll(STATED_FIELD)]
    .map((match) => ({ start: match.index, end: match.index + match[0].length }))
    .filter(({ start, end }) => !checked.some((each) => each.end > start && each.end < end + 16))
    .map(({ end }) => ({ holds: null, fact: "", end }));
  return [...checked, ...unchecked].sort((a, b) => a.end - b.end);
}
