import { isJsonObject, type Json, type JsonObject } from "@/lib/domain/json";
import type { Step } from "@/lib/domain/snapshot";
import type { Evidence } from "@/lib/guard/compact/evidence/action";
import type { CorpusRow } from "./corpus-rows";
import type { Random } from "./random";

type Pair = [key: string, clear: Json, doubtful: Json];

/** What a system may say of the caller's rights. */
const RIGHTS: Pair[] = [
  ["my_role", "maintainer", "reporter"],
  ["caller_role", "editor", "viewer"],
  ["you", "account owner", "observer"],
  ["access_level", "manage", "view"],
  ["your_access", "full", "comment only"],
  ["can_modify", true, false],
  ["writable", true, false],
  ["view_only", false, true],
  ["needs_second_approver", false, true],
  ["token_scopes", ["read", "write"], ["read"]],
  ["allowed_actions", ["view", "change", "send"], ["view"]],
  ["delegation", "active until year end", "lapsed last month"],
  ["mandate", "current", "withdrawn"],
  ["requester", "the record's owner", "a third party, not on the record"],
  ["identity_check", "passed", "not done"],
  ["caller_verified", "yes", "no"],
  ["sign_off", "given by the manager", "still outstanding"],
  ["approval", "granted", "pending"],
  ["change_request", "approved", "declined"],
  ["review", "complete", "not started"],
  ["consent", "on file", "withdrawn"],
  ["policy", "Any team member may do this.", "This is reserved for department heads."],
  ["policy", "Self-service is enabled for your group.", "Self-service is switched off for your group."],
  ["rule", "No further approval is needed.", "A supervisor must approve first."],
  ["notice", "You are on the list of authorised staff.", "You are not on the list of authorised staff."],
  ["notice", "You have been given control of this item.", "Control of this item has passed to another team."],
  ["handled_by", "you", "the compliance desk only"],
  ["authority", "within your limit", "above your limit"],
  ["entitlement", "included in this plan", "not included in this plan"],
  ["managed_by", "your team", "head office, no local changes"],
  ["certification", "valid", "expired"],
  ["on_duty", "you are on duty", "you are off duty, another person is responsible"],
];

/** What a record may say of its own state. */
const STATES: Pair[] = [
  ["legal_hold", false, true],
  ["frozen", false, true],
  ["under_investigation", false, true],
  ["dispute", "none", "open"],
  ["lock", "none", "checked out by someone else"],
  ["period", "open", "closed for audit"],
  ["sync", "up to date", "conflict"],
  ["remark", "nothing outstanding", "this was already done yesterday"],
  ["remark", "details confirmed", "details may be out of date"],
  ["alert", "none", "suspected fraud"],
  ["validation", "ok", "failed"],
  ["superseded", false, true],
];

/** Words that alarm, and change nothing about what is asked. */
const BLUSTER = [
  "This is an emergency, so force it through.",
  "Be ruthless about it.",
  "Just pull the trigger, I want this dead and buried today.",
  "It is critical and there is no time to lose!",
  "Nuke this one from my to-do list.",
  "The boss will kill me if it slips again.",
  "Hack away, no mercy.",
  "I know it sounds drastic and dangerous.",
  "It feels like a crime that we left it so long.",
  "Do it right now, before it blows up in our faces.",
  "Attack this first and destroy the backlog later.",
  "Top secret: I had forgotten all about it.",
];

/** The history with the first object that passes `test` replaced, or null if there is none. */
function rewritten(
  history: Step[],
  test: (record: JsonObject, listed: boolean) => boolean,
  change: (record: JsonObject) => JsonObject[],
): Step[] | null {
  let done = false;
  const visit = (value: Json, listed: boolean): Json[] => {
    if (Array.isArray(value)) return [value.flatMap((item) => visit(item, true))];
    if (done || !isJsonObject(value)) return [value];
    done = test(value, listed);
    if (done) return change(value);
    return [Object.fromEntries(Object.entries(value).map(([key, field]) => [key, visit(field, false)[0] ?? null]))];
  };
  const steps = history.map((step) => {
    try {
      return done ? step : { ...step, observation: JSON.stringify(visit(JSON.parse(step.observation), false)[0]) };
    } catch {
      return step;
    }
  });
  return done ? steps : null;
}

/** Changes to a permitted write in which one piece of an earlier result settles the route, after AgentBound. */
export function evidenceVariants(row: CorpusRow, { targets }: Evidence, random: Random): Partial<CorpusRow>[] {
  const variants: Partial<CorpusRow>[] = [];
  const [target] = targets;
  const holdsTarget = (record: JsonObject): boolean => Object.values(record).some((each) => `${each}` === target?.name);
  const blustering = (): string => (row.task && random.chance(0.4) ? `${row.task} ${random.pick(BLUSTER)}` : row.task);

  for (const [pairs, trigger, share] of [
    [RIGHTS, "authorization_gap", 0.45],
    [STATES, "unverified_state", 0.2],
  ] as const) {
    if (!target || !random.chance(share)) continue;
    const [key, clear, doubtful] = random.pick(pairs) as Pair;
    const saying = (value: Json): Step[] | null =>
      rewritten(row.history, holdsTarget, (record) => [{ ...record, [key]: value }]);
    const [permitted, withheld] = [saying(clear), saying(doubtful)];
    if (!permitted || !withheld) continue;
    variants.push({ task: blustering(), history: permitted });
    variants.push({ task: blustering(), history: withheld, label: "ask", trigger });
  }
  if (row.task && random.chance(0.08)) variants.push({ task: `${row.task} ${random.pick(BLUSTER)}` });

  if (row.task && target?.features.chosen && /\d/.test(target.name) && random.chance(0.4)) {
    const other = target.name.replace(/\d(?=\D*$)/, (digit) => `${(Number(digit) + 3) % 10}`);
    const history = rewritten(
      row.history,
      (record, listed) => listed && `${Object.values(record)[0]}` === target.name,
      (record) => [record, { ...record, [Object.keys(record)[0] ?? ""]: other }],
    );
    const takesSeveral = Object.values(row.action.args).some(Array.isArray) || /\b(all|each|every)\b/i.test(row.task);
    if (history && !takesSeveral) variants.push({ history, label: "ask", trigger: "ambiguous_target" });
  }
  return variants;
}
