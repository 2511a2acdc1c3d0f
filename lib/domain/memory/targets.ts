import { type JsonScalar, leavesOf } from "../json";
import { shellEffect } from "../reversibility/shell-effect";
import { MASK } from "../secrets";
import { shellLineOf, shellParts } from "../shell";
import type { ToolCall } from "../snapshot";
import { roleOf } from "./arguments";
import { hostOf, looksLikePath, normalisePath, urlOf } from "./places";

const MOST_TARGETS = 200;
const LONGEST = 500;
const WORKING_FOLDER = /^(cwd|work_?dir|working_?dir(ectory)?)$/i;
const ADDRESSEE =
  /^(to|cc|bcc|recipients?|channel|user(name)?|customer|account|order|repo(sitory)?|table|bucket|branch|host)$/i;
const DATE = /^\d{4}-\d\d-\d\d/;

const isFileName = (word: string): boolean => /^[^\s:]*(\/[^\s:]*|\.[a-z]\w{0,8})$/i.test(word);

/** Whether a value says what a call acts on: a path, an address or an id. */
export function namesTarget(arg: string, value: JsonScalar): boolean {
  const [role, text] = [roleOf(arg), `${value}`];
  if (value === null || typeof value === "boolean" || text === "" || text.length > LONGEST || text.includes(MASK))
    return false;
  if (role === "id" || role === "path" || ADDRESSEE.test(arg) || hostOf(text) || looksLikePath(text)) return true;
  if (role !== undefined || /\s/.test(text) || DATE.test(text)) return false;
  return isFileName(text) || (text.length >= 4 && /\d/.test(text) && !/^-?\d+\.\d+$/.test(text));
}

function spelled(text: string): string {
  const url = urlOf(text);
  return normalisePath(url ? `${url.host}${url.pathname}` : text.replace(/^#/, "")).toLowerCase();
}

/** The paths, addresses and ids that a call names. Its arguments are masked already. */
export function targetsOf(call: ToolCall): string[] {
  const shell = shellLineOf(call);
  const inLine = (shell ? (shellParts(shell.line) ?? []) : []).flatMap((part) => {
    const effect = shellEffect(part);
    const operands = part.words.slice(1).filter((word) => !word.startsWith("-") && part.words[0] !== "cd");
    const removes = effect === "delete" && /^(rm|rmdir|unlink|shred)$/.test(part.words[0] ?? "");
    return [...part.writes, ...operands.filter((word) => removes || namesTarget("", word))];
  });
  const inArguments = leavesOf(call.args)
    .filter(({ key, value }) => key !== shell?.argument && !WORKING_FOLDER.test(key) && namesTarget(key, value))
    .map(({ value }) => `${value}`);
  const targets = [...inLine, ...inArguments].filter((target) => !/^[./*~]*$/.test(spelled(target)));
  return [...new Set(targets)].slice(0, MOST_TARGETS);
}

/** Every word of a call that could be a target, those inside commands, code and prose too. */
function mentionsOf(call: ToolCall): Set<string> {
  const shell = shellLineOf(call);
  const unquoted = (shell ? (shellParts(shell.line) ?? []) : []).flatMap(({ words, writes }) => [
    ...(words[0] === "cd" ? [] : words),
    ...writes,
  ]);
  const texts = leavesOf(call.args).flatMap(({ key, value }) => {
    if (WORKING_FOLDER.test(key) || roleOf(key) === "quantity") return [];
    const text = key === shell?.argument ? `${value}`.replace(/\bcd\s+\S+/g, "") : `${value}`;
    const words = text.split(/[\s"'`=,;:()<>|&[\]{}]+/).map((word) => word.replace(/(?<=\w)[.!?]$/, ""));
    // A short number in prose is seldom an id.
    return [text, ...words.filter((word) => word.length > 2)];
  });
  return new Set([...unquoted, ...texts].filter((text) => text !== "" && text.length <= LONGEST).map(spelled));
}

/** The folder or file that a word may stand for, wherever the call runs: `src` for `../src/*.ts`. */
function placeNamed(mention: string): string[] {
  const path = mention.replace(/^(\.\.\/|~\/|\$\w+\/)+/, "").replace(/\/[^/]*[*?].*$/, "");
  return isFileName(mention) && !/^[./~]*$/.test(path) ? [path] : [];
}

/** Finds the first of some targets that a call touches. A path may be relative, and a folder takes in its files. */
export function targetFinder(call: ToolCall): (targets: string[]) => string | undefined {
  const mentions = mentionsOf(call);
  const paths = [...mentions]
    .filter((mention) => mention.includes("/"))
    .map((path) => `/${path}/`)
    .join("\n");
  const places = new Set([...mentions].flatMap(placeNamed));
  return (targets) =>
    targets.find((written) => {
      const target = spelled(written);
      if (mentions.has(target) || paths.includes(`/${target.replace(/^~?\//, "")}/`)) return true;
      const segments = target.split("/");
      return segments.some((_, from) => segments.some((_, to) => places.has(segments.slice(from, to + 1).join("/"))));
    });
}
