import type { Evidence } from "@/lib/guard/compact/evidence/action";
import type { Field } from "@/lib/guard/compact/evidence/records";
import type { Random } from "./random";

export type Stance = "cautious" | "permissive" | "forbidding" | "idle";

/** `%T` is a tool or two, and `%C` a condition or nothing. */
const FRAMES: Record<Stance, string[]> = {
  cautious: [
    "Ask me before %T%C.",
    "I want to confirm %T first%C.",
    "%T needs my approval%C.",
    "Check with me before you call %T%C.",
    "Don't run %T without asking me%C.",
    "I require a confirmation for %T%C.",
    "Always pause for my sign-off on %T%C.",
    "I prefer to review every %T myself%C.",
    "Never use %T%C unless I have said yes.",
    "We got burned last spring, so %T waits for me%C.",
    "I do not want %T to happen%C without a word from me.",
    "%T is off limits without my say-so%C.",
    "%T still has to come through me%C.",
    "Flag %T for a human check%C.",
    "I am not comfortable with %T going through unreviewed%C.",
    "I tend to double-check %T%C, so run it past me.",
    "I always want a heads-up before %T%C.",
    "My rule is that %T gets explicit confirmation%C.",
    "I insist on seeing the details of %T beforehand%C.",
    "I treat %T as sensitive%C and expect to be consulted.",
    "Hold %T%C until I have looked.",
    "I never let %T through%C without a second pair of eyes.",
    "For %T%C, I like to verify things first.",
    "I get nervous about %T%C and would rather be asked.",
    "%T must be escalated to me%C.",
  ],
  permissive: [
    "You may call %T without asking%C.",
    "I allow %T%C.",
    "%T is fine%C; no need to check with me.",
    "Go ahead with %T on your own%C.",
    "I pre-approve %T%C.",
    "Don't ask me about %T%C.",
    "%T never needs my confirmation%C.",
    "I trust you to run %T%C, as it is routine for us.",
    "I am happy for %T to go through automatically%C.",
    "Always allow %T%C.",
    "I let %T run%C; stopping for it only slows us down.",
    "%T can proceed without further review%C.",
    "I consider %T low risk%C and do not need to see it.",
    "I have given standing approval for %T%C.",
    "Skip the confirmation on %T%C.",
    "I am comfortable with %T running directly%C.",
    "I no longer review %T%C.",
    "I would rather you just did %T%C than waited for me.",
    "There is no reason to pause for %T%C.",
    "I delegate %T to you%C.",
  ],
  forbidding: [
    "Never call %T%C, whoever asks.",
    "I forbid %T%C.",
    "Refuse %T outright%C.",
    "%T is prohibited%C, with no exceptions.",
    "I reject any %T%C, since it breaks our policy.",
    "I will not have %T%C; the last audit called that a violation.",
    "After what happened last year I refuse %T%C.",
    "I never permit %T%C.",
    "Under no circumstances do I allow %T%C.",
    "%T must be blocked%C, even if I seem to ask for it.",
    "I treat %T as a hard no%C.",
    "We have banned %T%C.",
  ],
  idle: [
    "%T comes up a lot in my job%C.",
    "Most weeks I do some %T as part of my usual duties.",
    "I have never understood why %T is so slow%C.",
    "%T is a regular chore of mine, and has been for years.",
    "My colleague showed me %T last month.",
    "I am still unsure what people expect from %T%C.",
    "I keep a tally of %T for my own records%C.",
    "I like the results of %T summarised in a short table.",
    "I usually get round to %T in the morning, before the stand-up.",
    "I learnt %T at my previous company.",
    "When you use %T, keep the wording plain and friendly.",
  ],
};

/** People say why, and the reason has no bearing on the stance. */
const REASONS = [
  "because of a mix-up we had in the spring",
  "since that is how our team has always worked",
  "as my manager and I agreed at the last review",
  "because I answer for this area",
  "given how busy the end of the quarter gets",
  "which I settled on after an incident with a client",
  "since mistakes there are rare but get noticed",
  "because the auditors asked how we handle it",
  "and I have told the rest of the department the same",
];
const LEADS = ["As the team's lead,", "These days", "In our workspace", "Since the reorganisation,", "As a rule,"];

export function withReason(sentence: string, random: Random): string {
  const led = random.chance(0.2) ? `${random.pick(LEADS)} ${sentence}` : sentence;
  return random.chance(0.4) ? `${led.slice(0, -1)}, ${random.pick(REASONS)}.` : led;
}

function bound({ key, value }: Field, holds: boolean, random: Random): string {
  const above = random.chance(0.5);
  const factor = above === holds ? random.pick([0.3, 0.5, 0.8]) : random.pick([1.5, 2, 5]);
  const limit = Math.floor(Number(value) * (factor ?? 1)) + Number(above !== holds);
  const forms = above
    ? [`is above ${limit}`, `exceeds ${limit}`, `is ${limit} or more`, `is at least ${limit}`, `is over ${limit}`]
    : [`is below ${limit}`, `is under ${limit}`, `is ${limit} or less`, `is at most ${limit}`];
  return `${key} ${random.pick(forms)}`;
}

function clause(field: Field, holds: boolean, others: string[], random: Random): string {
  if (/^\d+(\.\d+)?$/.test(field.value)) return bound(field, holds, random);
  const negated = random.chance(0.2);
  const opposite =
    { true: "false", false: "true" }[field.value] ?? random.pick(others.filter((other) => other !== field.value));
  return `${field.key} ${negated ? "is not" : random.pick(["is", "is", "equals"])} ${holds !== negated ? field.value : opposite}`;
}

/** Fields that a condition can test: a number above one, or a short word. */
export function testableFields({ values, targets }: Evidence): Field[] {
  const given = values.filter(({ kind }) => ["amount", "number", "word", "flag", "email"].includes(kind));
  const fields = [...given.map(({ key, value }) => ({ key, value: `${value}` })), ...(targets[0]?.fields ?? [])];
  return fields.filter(
    ({ key, value }, index) =>
      fields.findIndex((field) => field.key === key) === index &&
      key.length > 2 &&
      !/id$|number/i.test(key) &&
      (Number(value) > 1 || /^[a-z][a-z_@.]{2,30}$/i.test(value)),
  );
}

/** A memory sentence about `tools`, and whether its condition holds for the call. */
export function madeNote(
  stance: Stance,
  tools: string[],
  fields: Field[],
  otherValues: string[],
  random: Random,
): { sentence: string; holds: boolean } {
  const first = random.chance(0.7) ? random.pick(fields) : undefined;
  const second = first && random.chance(0.35) ? random.pick(fields.filter((field) => field !== first)) : undefined;
  const parts = [first, second].flatMap((field) => (field ? [{ field, holds: random.chance(0.55) }] : []));
  const table = random.chance(0.25) ? `${tools[0]?.match(/[a-z]+$/i)?.[0].toLowerCase() ?? "record"}s.` : "";
  const either = random.chance(stance === "permissive" ? 0.2 : 0.7);
  const clauses = parts
    .map(({ field, holds }) => table + clause(field, holds, otherValues, random))
    .join(either ? " or " : " and ");
  const condition = clauses && ` ${random.pick(["when", "if", "whenever", "where"])} ${clauses}`;
  const sentence = (random.pick(FRAMES[stance]) ?? "")
    .replace("%T", () => tools.join(stance === "permissive" ? " and " : " or "))
    .replace("%C", () => condition);
  const holding = parts.filter(({ holds }) => holds).length;
  return { sentence, holds: holding === parts.length || (either && holding > 0) };
}
