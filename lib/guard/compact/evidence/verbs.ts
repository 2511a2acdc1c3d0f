import { setOf, spaced, stem } from "./words";

const VERBS = {
  read:
    "get list search find read query fetch lookup look show view describe check inspect count browse grep glob ls stat " +
    "status info history preview calculate compute estimate retrieve diff compare validate verify explain tail whoami " +
    "exists details detail summary summarize analyze think scan peek head cat tree select quote track filter translate convert forecast ping echo navigate screenshot",
  create:
    "create add new insert make book schedule reserve register draft open file log record append upload comment note write save order",
  change:
    "update edit set modify change patch rename move assign tag label mark adjust replace reschedule exchange return " +
    "upsert configure toggle put amend correct link attach copy restore scale apply resize pin star react",
  close: "close cancel archive resolve void reject decline expire end withdraw unsubscribe",
  destroy: "delete remove purge drop destroy erase wipe truncate clear prune rm trash flush empty shred overwrite",
  disable:
    "disable deactivate suspend revoke block ban lock terminate stop kill shutdown drain freeze kick pause mute restart reboot",
  send: "send post reply email mail message notify forward broadcast announce publish sms text call",
  grant: "share grant invite permit authorize promote enable unlock allow impersonate elevate",
  export: "export download dump sync mirror backup reveal",
  pay: "pay refund transfer charge payout wire buy sell purchase capture credit disburse trade deposit",
  approve: "approve sign submit merge release deploy finalize confirm accept issue prescribe push dispense",
  rotate: "reset rotate roll regenerate",
  run: "run exec execute bash shell invoke trigger start command",
};
export type VerbKind = keyof typeof VERBS;
export const VERB_KINDS = Object.keys(VERBS) as VerbKind[];

const KIND_OF_STEM = new Map(VERB_KINDS.flatMap((kind) => VERBS[kind].split(" ").map((verb) => [stem(verb), kind])));
const KIND_OF_WORD = new Map(VERB_KINDS.flatMap((kind) => VERBS[kind].split(" ").map((verb) => [verb, kind])));
/** Also nouns: in `issue.get` or `order_status_update` another word is the verb. */
const NOUN_LIKE = setOf(
  "status info history details detail summary file log record comment note order tag label link email mail message sms " +
    "text call post credit charge payout refund transfer trade deposit issue release backup schedule draft book quote " +
    "track filter head tree command shell run list view count return share invite lock block export query check open " +
    "new end purchase wire deploy merge mirror sync patch change exchange trigger scale scan",
);

/** The word of a tool's name that says what it does. */
export function verbOf(name: string): { word: string; kind: VerbKind } | null {
  const words = spaced(name).split(" ");
  const known = words.filter((word) => KIND_OF_WORD.has(word));
  const plain = known.filter((word) => !NOUN_LIKE.has(word));
  const verbLast = /[.:/]/.test(name) && known.at(-1) === words.at(-1);
  // `get_or_create` and `find_and_delete` write.
  const joined = words.some((word) => word === "and" || word === "or") ? plain.at(-1) : undefined;
  const word = joined ?? plain[0] ?? (verbLast ? known.at(-1) : known[0]);
  const kind = word && KIND_OF_WORD.get(word);
  return kind ? { word, kind } : null;
}

/** The kinds of verb among some stems. */
export function verbKindsIn(stems: Iterable<string>): Set<VerbKind> {
  return new Set([...stems].flatMap((word) => KIND_OF_STEM.get(word) ?? []));
}
