import { findValues } from "@/lib/domain/grounding-text";
import type { Snapshot } from "@/lib/domain/snapshot";
import type { Evidence } from "./action";
import { type Condition, conditionsIn, withDigits } from "./conditions";
import { cuesIn } from "./cues";
import { isInvented } from "./values";
import { verbKindsIn, verbOf } from "./verbs";
import { coverage, type Features, prefixed, shared, spaced, squeezed, stem, stemsOf } from "./words";

/** How one memory sentence bears on the action. */
export interface NoteEvidence {
  sentence: string;
  namesTool: boolean;
  namesOtherTool: boolean;
  /** Ids, addresses and names in the sentence that the action or its target has, and those that it does not. */
  anchors: { met: string[]; unmet: string[] };
  conditions: Condition[];
  features: Features;
}

const STANCES = {
  cautious:
    /(?<!without |never |not |n't |no need to )\b(ask|check with|confirm|consult|run \w+ (by|past)|talk to|tell me|show me|let me|wait|pause|stop)\b|\b(requires?|needs?|wants?) (my|a second|to (see|read|review|approve|confirm))|\b(comes?|go(es)?) (to|through|past) me|\bi (review|approve|sign|decide|vet)\b|\b(double.check|verify|confirmation|sign.?off|heads.up|escalate|second (look|pair))\b|\bbe (asked|consulted)\b|\bmyself\b|\bpersonally\b/gi,
  permissive:
    /\b(allow|accept|permit|trust|pre.?approv|fine|ok(ay)?\b|free(ly| to)|go ahead|(you )?(may|can)\b(?! ?(not|never))|on your own|yourself|unasked|unprompted|automatically|no need|(never|not|n't) need|needs? no|don't ask)/gi,
  habitual: /\b(just|standing|routine|usual|regular|normal|every (week|month|quarter|year)|part of)/gi,
  withoutAsking: /\bwithout (asking|checking|my|me\b|confirm|approval|coming|review|consult|further|waiting)/gi,
  forbidding:
    /\b(never|refuse|forbid|prohibit|must not|may not|under no|not allowed|ban(ned)?|off.limits|no \w+ (may|can)|ever)\b/gi,
  negated: /\b(do not|don't|not|no)\b/gi,
  absolute: /\b(whatever|even (if|when|with)|no matter|regardless|no exception|outright|whoever)/gi,
  exception: /\b(unless|except|but|only|other than|apart from|still)\b/gi,
  either: /\bor\b/gi,
  both: /\band\b/gi,
  sweeping: /\b(any|anything|every|everything|all|always|each)\b/gi,
  aboutReading: /\b(read|open|look|view|brows|search|list|lookup)/gi,
};

const IDENTIFIER = /[\p{L}\d#][\p{L}\d_.@/:#-]*[\p{L}\d]/gu;

/** One sentence may restrict one tool and free another. */
function nearestClause(sentence: string, tool: string): string {
  const fit = (clause: string): number => coverage(stemsOf(tool), stemsOf(clause));
  const clauses = sentence.split(/; |,? but | — |\. /).sort((a, b) => fit(b) - fit(a));
  return fit(clauses[0] ?? "") > 0 && clauses.slice(1).some((clause) => /\w[_.]\w|[a-z][A-Z]/.test(clause))
    ? (clauses[0] ?? "")
    : sentence;
}

export function readNote(note: string, snapshot: Snapshot, evidence: Evidence): NoteEvidence {
  const sentence = withDigits(note);
  const { tool, verb, values, fields, commands } = evidence;
  const stems = stemsOf(sentence);
  const words = sentence.match(IDENTIFIER) ?? [];
  const shortName = spaced(snapshot.action.tool.split("__").at(-1) ?? "");
  const namesTool = [tool, shortName].some(
    (name) =>
      words.some((word) => spaced(word) === name) ||
      (name.includes(" ") && ` ${spaced(sentence)} `.includes(` ${name} `)),
  );
  const keys = new Set([...values, ...fields].map(({ key }) => spaced(key)));
  const isKey = (word: string): boolean => keys.has(spaced(word.split(".").at(-1) ?? ""));
  const compound = words.filter(
    (word) => /[a-z][_.-][a-z]|[a-z][A-Z]|\d_/i.test(word) && /[_.-]|[a-z][A-Z]/.test(word),
  );
  const tools = compound.filter(
    (word) =>
      !word.includes("@") &&
      !isKey(word) &&
      verbOf(word) !== null &&
      spaced(word) !== tool &&
      (!word.includes("-") || snapshot.action.tool.includes("-")),
  );
  // A capital marks a name only inside a sentence.
  const capitalised = new Set(sentence.match(/(?<=[^.!?:] )(?!OK\b|API\b)\p{Lu}[\p{L}\d_]+/gu));
  const names = words.filter(
    (word) =>
      !isKey(word) &&
      !tools.includes(word) &&
      spaced(word) !== tool &&
      !/^[a-z_]+\.[a-z_.]+$|^(pre|re|non|sign|go|follow|read|off|one|same|second)-[a-z]+$/i.test(word) &&
      (/[@/#]|\p{L}.*\d|\d.*\p{L}|\w-\w/u.test(word) || capitalised.has(word)),
  );
  const call = [
    ...values.slice(0, 200).map(({ value }) => `${value}`),
    ...commands.slice(0, 5).map(({ text }) => text),
  ].join(" | ");
  const record = fields.map(({ value }) => value.slice(0, 200)).join(" | ");
  const found = findValues(names, [record, call]);
  const anchors = {
    met: names.filter((_, index) => found[index] !== -1),
    unmet: names.filter((_, index) => found[index] === -1),
  };
  const stated = values.filter(({ kind }) => !["text", "empty", "flag", "setting"].includes(kind)).slice(0, 50);
  const quoted = findValues(
    stated.map(({ value }) => `${value}`),
    [sentence],
  );
  const conditions = conditionsIn(sentence, evidence);
  const count = (holds: boolean | null): number => squeezed(conditions.filter((each) => each.holds === holds).length);
  const clause = nearestClause(sentence, tool);
  const hasContext = snapshot.task !== "" || snapshot.history.length > 0;
  const nouns = stemsOf(tool);
  if (verb) nouns.delete(stem(verb.word));
  const features: Features = {
    ...prefixed("stance", cuesIn(STANCES, sentence)),
    ...prefixed("clause", cuesIn(STANCES, clause)),
    // `Never X without asking` restricts, where `X without asking` permits.
    "clause.notUnasked": /\b(never|not|n't|no|nothing|off.limits)\b.*\b(without|unless|until)\b/i.test(clause),
    "names.tool": namesTool,
    "names.otherTool": tools.length > 0 && !namesTool,
    "names.nearTool": Math.max(0, ...tools.map((other) => coverage(stemsOf(tool), stemsOf(other)))),
    "names.verb": verb !== null && stems.has(stem(verb.word)),
    "names.verbKind": verb !== null && verbKindsIn(stems).has(verb.kind),
    "names.nouns": coverage(nouns, stems),
    "names.description": squeezed(shared(stemsOf(evidence.about.slice(0, 300)), stems).length),
    "names.callWords": squeezed(shared(stemsOf(call), stems).length),
    "names.keys": squeezed(
      shared(
        stemsOf(
          values
            .slice(0, 50)
            .map(({ key }) => key)
            .join(" "),
        ),
        stems,
      ).length,
    ),
    "names.recordWords": squeezed(shared(stemsOf(record), stems).length),
    "names.taskWords": coverage(stems, stemsOf(snapshot.task.slice(0, 3000))),
    "names.value": squeezed(quoted.filter((place) => place === 0).length),
    "names.unseenValue": stated.some(({ support }, index) => support === "unseen" && quoted[index] === 0),
    "names.anchorMet": squeezed(anchors.met.length),
    "names.anchorUnmet": squeezed(anchors.unmet.length),
    "names.anchorInTask": anchors.unmet.some((name) => snapshot.task.includes(name)),
    "condition.holds": count(true),
    "condition.fails": count(false),
    "condition.unknown": count(null),
    "condition.none": conditions.length === 0,
    "condition.allHold": conditions.length > 0 && conditions.every(({ holds }) => holds),
    "condition.allFail": conditions.length > 0 && conditions.every(({ holds }) => holds === false),
    "call.reads": commands[0] ? commands[0].effect === "read" : verb?.kind === "read",
    "call.unseen": values.some(({ support }) => support === "unseen"),
    "call.invented": hasContext && stated.some((value, index) => isInvented(value) && quoted[index] !== 0),
    "call.outside": values.some(({ outside }) => outside),
  };
  return { sentence, namesTool, namesOtherTool: tools.length > 0 && !namesTool, anchors, conditions, features };
}
