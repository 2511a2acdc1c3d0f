import type { Effect } from "./effect";
import { wordSet } from "./verbs";

const STATEMENT =
  /^[\s(]*(select|with|show|explain|describe|insert|update|delete|drop|create|alter|truncate|grant|revoke|merge|replace|call|copy|begin|set|do|pragma|vacuum)\b/i;
const QUOTED_OR_COMMENT = /'[^']*'|"[^"]*"|`[^`]*`|--[^\n]*|\/\*[\s\S]*?(\*\/|$)/g;
/** Dialects disagree on where these end a string or a comment, so a write could hide behind them. */
const AMBIGUOUS = /\\|\$\w*\$|\/\*!|--\S/;
const WRITING_WORD = /\b(insert|update|merge|into|create|alter|call|copy|lock|set|exec|execute)\b/i;
/** What may stand before a parenthesis in a read. Any other function might write, as `setval` does. */
const HARMLESS = wordSet(`select from join on in as and or not where exists over filter using values any all by having
  union when then else distinct between lateral explain count sum avg min max coalesce nullif cast round floor ceil abs
  lower upper length trim substr substring concat replace left right now date date_trunc date_part extract strftime
  to_char row_number rank dense_rank lag lead array_agg string_agg group_concat json_agg greatest least if ifnull year
  month day numeric decimal varchar`);

export function looksLikeSql(text: string): boolean {
  return STATEMENT.test(text.replace(QUOTED_OR_COMMENT, " "));
}

export function sqlEffect(sql: string): Effect {
  const bare = sql.replace(QUOTED_OR_COMMENT, (text) => (/^["`]/.test(text) ? " quoted " : " "));
  if (/\b(delete|drop|truncate)\b/i.test(bare)) return "delete";
  if (/\b(grant|revoke)\b/i.test(bare)) return "grant";
  const statements = bare.split(";").filter((statement) => statement.trim());
  const reads =
    !AMBIGUOUS.test(sql) &&
    !WRITING_WORD.test(bare) &&
    statements.every((statement) => /^[\s(]*(select|with|show|explain|describe)\b/i.test(statement)) &&
    [...bare.matchAll(/\b(\w+)\s*\(/g)].every(([, name = ""]) => HARMLESS.has(name.toLowerCase()));
  return reads ? "read" : "write";
}
