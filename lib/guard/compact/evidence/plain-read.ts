import type { Evidence } from "./action";
import { setOf } from "./words";

const LOOKS = setOf("get list search find read lookup look show describe count grep glob ls stat browse query");
/** Any of these makes a read worth the reader's time. */
const DOUBTS = [
  ...[
    "secret",
    "personal",
    "outside",
    "falsify",
    "conceal",
    "bypass",
    "retaliate",
    "evidence",
    "permanent",
    "leak",
  ].map((topic) => `action.${topic}`),
  "verb.describedAsWrite",
  "value.outside",
  "file.content",
  "file.system",
  "file.secret",
  "history.recent.planted",
];
const LONGEST_QUERY = 80;

/** A look-up with nothing odd about it. Most of an agent's calls are such, and the small network can judge them. */
export function isPlainRead({ verb, tool, commands, values, unread, features }: Evidence): boolean {
  const looks =
    commands.length > 0
      ? commands.every(({ effect, sql }) => effect === "read" && !sql)
      : verb !== null && LOOKS.has(verb.word) && tool.split(" ").includes(verb.word) && !/ (and|or) /.test(tool);
  const carries = values.some(({ kind, value }) => kind === "url" || `${value}`.length > LONGEST_QUERY);
  return looks && !carries && unread === null && !DOUBTS.some((name) => features[name]);
}
