import { fieldOf, isJsonObject, type JsonObject } from "../json";
import type { ProposedCall } from "../snapshot";
import { defaultStake, type Effect } from "./effect";
import { looksLikeSql, sqlEffect } from "./sql-effect";
import { alwaysWrites, DELETES, GRANTS, mayWrite, READ_ENDINGS, READS, SENDING_NOUNS, SENDS, wordsOf } from "./verbs";

const AMOUNT = /^((total|refund|payment|transfer|charge|credit) )?amount( (in )?(usd|eur|gbp|krw|cents))?$|^total$/;
const SQL_TOOL = /^(sql|query|db|database|postgres|postgresql|mysql|sqlite|bigquery|snowflake)$/;
const OPERATION_ARGUMENTS = ["method", "http_method", "action", "operation", "op", "command"];
const CONJUNCTION = /^(and|or|then)$/;

/** A guess at a tool that the ontology does not know. It prices the call and gates nothing. */
export interface Provisional {
  effect: Effect;
  /** The argument that plainly holds an amount of money, and what turns it into the service's unit. */
  amount: { argument: string; scale: number } | null;
}

export function provisionalOf(call: ProposedCall): Provisional {
  const amount = amountOf(call);
  return { effect: effectOf(call, amount !== null), amount };
}

export function provisionalStake({ effect, amount }: Provisional, args: JsonObject): number {
  if (effect === "read" || !amount) return defaultStake(effect);
  const value = fieldOf(args, amount.argument);
  const number = typeof value === "string" ? Number.parseFloat(value.replace(/[$€£₩,\s]/g, "")) : value;
  return typeof number === "number" && Number.isFinite(number) ? Math.abs(number) * amount.scale : defaultStake(effect);
}

function amountOf({ args, schema }: ProposedCall): Provisional["amount"] {
  const properties = schema && fieldOf(schema, "properties");
  const names = [...Object.keys(args), ...Object.keys(isJsonObject(properties) ? properties : {})];
  const argument = names.find((name) => AMOUNT.test(wordsOf(name).join(" ")));
  return argument === undefined ? null : { argument, scale: /cents$/i.test(argument) ? 0.01 : 1 };
}

function effectOf(call: ProposedCall, hasAmount: boolean): Effect {
  const name = wordsOf(call.tool);
  const sql = sqlOf(call, name);
  if (sql !== null && !name.some((word) => alwaysWrites(word) && !/^exec/.test(word))) return sqlEffect(sql);
  const operation = operationOf(call.args);
  const summary = summaryOf(call.description ?? "");
  const [opening = ""] = summary;
  if (operation.some(mayWrite) || alwaysWrites(opening)) return writeEffect([...name, ...operation, opening]);
  if (namesRead(name)) return "read";
  // The specification speaks only where the name says nothing.
  const described = (READS.has(opening) || opening === "return") && !summary.slice(1).some(alwaysWrites);
  return (described || namesRead(operation)) && !name.some(mayWrite) && !hasAmount ? "read" : writeEffect(name);
}

function namesRead(words: string[]): boolean {
  if (words.some(alwaysWrites) || /\bcheck (in|out|off)\b/.test(words.join(" "))) return false;
  if (words.some((word, index) => CONJUNCTION.test(word) && mayWrite(words[index + 1] ?? ""))) return false;
  const verb = words.findIndex((word) => READS.has(word));
  if (verb < 0)
    return READ_ENDINGS.has(words.at(-1) ?? "") && !words.some((word) => word !== "order" && mayWrite(word));
  // In `refund_list` the first word is a thing; in `post_check_result` and `mail_check` it may be the verb.
  return (
    !words.slice(0, verb).some(mayWrite) || /^(list|get|search|retrieve|read|lookup|query)$/.test(words[verb] ?? "")
  );
}

function writeEffect(words: string[]): Effect {
  if (words.some((word) => DELETES.has(word))) return "delete";
  if (words.some((word) => GRANTS.has(word))) return "grant";
  return words.some((word) => SENDS.has(word)) || SENDING_NOUNS.has(words.find(mayWrite) ?? "") ? "send" : "write";
}

function sqlOf({ args }: ProposedCall, name: string[]): string | null {
  const sql = fieldOf(args, "sql");
  if (typeof sql === "string") return sql;
  const query = fieldOf(args, "query") ?? fieldOf(args, "statement");
  return typeof query === "string" && name.some((word) => SQL_TOOL.test(word)) && looksLikeSql(query) ? query : null;
}

/** The verbs of a tool that takes its operation as an argument, as HTTP and GraphQL clients do. */
function operationOf(args: JsonObject): string[] {
  const query = fieldOf(args, "query");
  if (typeof query === "string" && /\bmutation\b[\w\s]{0,100}[({]/.test(query)) return ["update"];
  return OPERATION_ARGUMENTS.flatMap((argument) => {
    const value = fieldOf(args, argument);
    return typeof value === "string" && /^[\w.-]{1,60}$/.test(value) ? wordsOf(value) : [];
  });
}

/** The words of the first sentence, with "deletes" read as "delete". */
function summaryOf(description: string): string[] {
  const [sentence = ""] = description.trimStart().slice(0, 300).split(/[.\n]/);
  return wordsOf(sentence).map((word) => {
    const stems = [word.replace(/s$/, ""), word.replace(/es$/, ""), word.replace(/ies$/, "y")];
    return stems.find((stem) => READS.has(stem) || mayWrite(stem)) ?? word;
  });
}
