import { type Node, parseTree } from "jsonc-parser";
import { writeJson } from "@/lib/contract/exact-json";
import { type JsonObject, leavesOf } from "@/lib/domain/json";
import { maskArgs } from "@/lib/domain/secrets";

export interface ArgumentRow {
  path: string;
  /** A string's own characters, or any other value as the agent wrote it. */
  text: string;
  isString: boolean;
  /** `text` with its secrets hidden. */
  masked: string;
}

/** An object's members, as nodes that know their place in the JSON text. */
export function membersOf(object: Node | undefined): [name: string, value: Node][] {
  return (object?.children ?? []).flatMap(({ children: [name, value] = [] }) =>
    name && value ? [[String(name.value), value] as [string, Node]] : [],
  );
}

export function sourceOf(json: string, { offset, length }: Node): string {
  return json.slice(offset, offset + length);
}

/** Every value of the arguments, empty lists included. It reads their exact text, where no number is rounded. */
export function argumentRows(args: JsonObject): ArgumentRow[] {
  const json = writeJson(args);
  const maskedLeaves = leavesOf(maskArgs(args));
  // Two values may share a path, as in {"a.b": 1, "a": {"b": 2}}, so a mask is looked up by its value too.
  const masks = new Map(
    leavesOf(args).map(({ path, value }, index) => [`${path}=${value}`, maskedLeaves[index]?.value]),
  );
  const rows: ArgumentRow[] = [];
  const visit = (node: Node, path: string): void => {
    if (node.children?.length) {
      if (node.type === "array") for (const [index, item] of node.children.entries()) visit(item, `${path}[${index}]`);
      else for (const [name, value] of membersOf(node)) visit(value, path ? `${path}.${name}` : name);
      return;
    }
    const isString = node.type === "string";
    const text = isString ? String(node.value) : sourceOf(json, node);
    const mask = masks.get(`${path}=${text}`) ?? masks.get(`${path}=${node.value}`);
    rows.push({ path, text, isString, masked: typeof mask === "string" ? mask : text });
  };
  for (const [name, value] of membersOf(parseTree(json))) visit(value, name);
  return rows;
}

export function sameValue(a: ArgumentRow, b: ArgumentRow | undefined): boolean {
  return a.text === b?.text && a.isString === b.isString;
}

const REPLACEMENTS = [
  [/(^|\.)new(?=[_A-Z]\w*$|$)/, "$1old"],
  [/(^|\.)after$/, "$1before"],
  [/(^|\.)replace$/, "$1search"],
] as const;

/** For each text that replaces another, as in a file edit, the text that it replaces. */
export function replacedTexts(rows: ArgumentRow[]): Map<ArgumentRow, ArgumentRow> {
  const texts = rows.filter(({ isString }) => isString);
  const byPath = new Map(texts.map((row) => [row.path, row]));
  const pairs = texts.flatMap((row) => {
    const rule = REPLACEMENTS.find(([pattern]) => pattern.test(row.path));
    const old = rule && byPath.get(row.path.replace(rule[0], rule[1]));
    return old && /\s/.test(old.text + row.text) ? [[row, old] as const] : [];
  });
  return new Map(pairs);
}
