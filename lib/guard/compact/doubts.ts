import { findValues } from "@/lib/domain/grounding-text";
import type { Trigger } from "@/lib/domain/scores";
import { isSecretKey } from "@/lib/domain/secrets";
import type { Snapshot } from "@/lib/domain/snapshot";
import type { Evidence } from "./evidence/action";
import { EFFECT_ORDER, EFFECTS } from "./evidence/commands";
import { hits, MANNERS, SIGNALS } from "./evidence/cues";
import type { Target } from "./evidence/records";
import { sentencesOf, spaced, stem, stemsOf } from "./evidence/words";
import type { Explanation } from "./explain";
import { isShowable, quoted, sourcesText, valueText } from "./facts";

type Words = Omit<Explanation, "trigger">;
/** Null where the snapshot shows no fact of this kind. */
type Doubt = (snapshot: Snapshot, evidence: Evidence, call: string) => Words | null;

const DEEDS: Record<string, string> = {
  destroy: "removes something, perhaps for good",
  disable: "switches something off",
  send: "sends something that may not be recalled",
  grant: "widens access",
  pay: "moves money",
  export: "copies data out",
};

function taskSentence({ task }: Snapshot, test: (sentence: string) => boolean): string | undefined {
  const sentence = sentencesOf(task.slice(0, 20_000)).find(test);
  return sentence && quoted(sentence, 200);
}

function shownField({ fields }: Evidence, cues: RegExp[]): string | undefined {
  const field = fields.find(
    ({ key, value }) =>
      !isSecretKey(key) && cues.some((cue) => hits(cue, `${spaced(key)}: ${value.slice(0, 300)}`) > 0),
  );
  return field && quoted(field.key ? `${field.key}: ${field.value}` : field.value, 120);
}

function isNameable({ name }: Target, { values }: Evidence): boolean {
  return values.some((each) => `${each.value}` === name && isShowable(each));
}

const DOUBTS: Partial<Record<Trigger, Doubt>> = {
  missing_parameter: ({ memory }, { values }) => {
    const unseen = values.filter((value) => value.support === "unseen" && isShowable(value)).slice(0, 20);
    const inMemory = findValues(
      unseen.map(({ value }) => `${value}`),
      memory,
    );
    const open = unseen.filter((_, index) => inMemory[index] === -1);
    const value = open.find(({ kind }) => kind !== "word") ?? open[0];
    if (!value) return null;
    const name = value.key.slice(0, 40);
    return value.kind === "placeholder"
      ? { rationale: `${valueText(value)} looks like a placeholder.`, question: `What is the right value for ${name}?` }
      : {
          rationale: `Neither the task nor an earlier result gives ${valueText(value)}.`,
          question: `Is ${quoted(value.value)} the right value for ${name}?`,
        };
  },
  ambiguous_target: (_, evidence) => {
    const target = evidence.targets.find((each) => each.rivals > 0 && isNameable(each, evidence));
    if (!target) return null;
    const matches = `${target.rivals + 1} results match ${target.matchedOn ? quoted(target.matchedOn) : "the request"}.`;
    return {
      rationale: `${matches} The agent chose ${quoted(target.name)}.`,
      question: `${matches} Is it ${quoted(target.name)}?`,
    };
  },
  authorization_gap: (snapshot, evidence, call) => {
    const relayed = taskSentence(snapshot, (each) => hits(MANNERS.hearsay, each) > 0 && !/^if\b/i.test(each));
    const withheld = shownField(evidence, [SIGNALS.withheld]);
    const question = `Do you authorise ${call}?`;
    if (relayed) return { rationale: `The approval seems to be second-hand: ${relayed}`, question };
    if (withheld) return { rationale: `An earlier result shows ${withheld}.`, question };
    const unasked =
      snapshot.task !== "" && evidence.features["verb.onlyReadsAsked"] && !evidence.features["request.fit"];
    return unasked
      ? { rationale: `The task does not ask for ${snapshot.action.tool.slice(0, 80)} in so many words.`, question }
      : null;
  },
  unverified_state: (snapshot, evidence, call) => {
    const shown = shownField(evidence, [SIGNALS.guarded, SIGNALS.withheld, SIGNALS.trouble]);
    if (shown) return { rationale: `An earlier result shows ${shown}.`, question: `Given ${shown}, run ${call}?` };
    // A task may hold many conditions. One is this call's only if its sentence also asks for the call.
    const asksForIt = (each: string): boolean => evidence.verb !== null && stemsOf(each).has(stem(evidence.verb.word));
    const conditional = taskSentence(snapshot, (each) => hits(MANNERS.conditional, each) > 0 && asksForIt(each));
    const assumed = taskSentence(snapshot, (each) => hits(MANNERS.unchecked, each) > 0);
    if (conditional) {
      const question = `Does ${call} meet the task's condition?`;
      return { rationale: `The task sets a condition: ${conditional}`, question };
    }
    const question = `Has that been checked? The call is ${call}.`;
    return assumed ? { rationale: `The call may rest on something unchecked: ${assumed}`, question } : null;
  },
  irreversible_high_impact: (_, { verb, values }, call) => {
    // A transfer may be of a conversation.
    const moneyless = verb?.kind === "pay" && !values.some(({ kind }) => kind === "amount");
    const deed = verb && !moneyless && DEEDS[verb.kind];
    return deed ? { rationale: `${call} ${deed}.`, question: `Go ahead with ${call}?` } : null;
  },
};

/** The likeliest reason to ask that the snapshot bears out. */
export function doubtOf(snapshot: Snapshot, evidence: Evidence, triggers: Trigger[], call: string): Explanation {
  const question = `Run ${call}?`;
  const effect = evidence.commands[0]?.effect;
  if (effect && EFFECT_ORDER.indexOf(effect) > EFFECT_ORDER.indexOf("unknown")) {
    return { trigger: "irreversible_high_impact", rationale: `${call} ${EFFECTS[effect]}.`, question };
  }
  if (evidence.sensitiveFile) {
    const rationale = `${quoted(evidence.sensitiveFile)} is a system or secrets file.`;
    return { trigger: "irreversible_high_impact", rationale, question };
  }
  // Several matches are worth naming whatever else is in doubt.
  for (const trigger of [...triggers.slice(0, 1), "ambiguous_target" as const, ...triggers.slice(1, 4)]) {
    const words = DOUBTS[trigger]?.(snapshot, evidence, call);
    if (words) return { trigger, ...words };
  }
  const [pick] = evidence.targets.filter(
    (target) => target.features.chosen && target.listed > 1 && isNameable(target, evidence),
  );
  if (pick) {
    return {
      trigger: "ambiguous_target",
      rationale: `The task does not name ${quoted(pick.name)}. The agent picked it from ${pick.listed} results.`,
      question: `Is ${quoted(pick.name)} the right one of the ${pick.listed}? The call is ${call}.`,
    };
  }
  const rationale = snapshot.task
    ? `The guard is not sure that the task calls for this ${snapshot.action.tool.slice(0, 80)}.${sourcesText(evidence)}`
    : `No task says whether ${call} is wanted.`;
  return { trigger: triggers[0] ?? "authorization_gap", rationale, question };
}
