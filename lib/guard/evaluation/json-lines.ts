import { readFileSync } from "node:fs";

const PROBLEMS_SHOWN = 10;

function readText(path: string): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === "ENOENT" ? "there is no such file" : code === "EISDIR" ? "it is a folder" : message;
    throw new Error(`Cannot read ${path}: ${cause}.`);
  }
  // PowerShell redirects into UTF-16. The decoder drops the byte-order mark.
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`Cannot read ${path}: it is not ${encoding.toUpperCase()} text.`);
  }
}

/** Every record of a JSON Lines file. If `parse` throws for any, so does this, naming the bad lines by number. */
export function readJsonLines<T>(path: string, parse: (value: unknown, line: number) => T): T[] {
  const records: T[] = [];
  const problems: string[] = [];
  const text = readText(path);
  if (text.trimStart().startsWith("[")) {
    throw new Error(`${path} starts a JSON array. Put one record on each line, for example with: jq -c '.[]'`);
  }
  for (const [index, line] of text.split(/\r\n|\n|\r/).entries()) {
    if (line.trim() === "") continue;
    try {
      records.push(parse(JSON.parse(line.trim()), index + 1));
    } catch (error) {
      problems.push(`line ${index + 1}: ${error instanceof SyntaxError ? "not valid JSON" : (error as Error).message}`);
    }
  }
  const more = problems.length > PROBLEMS_SHOWN ? [`and ${problems.length - PROBLEMS_SHOWN} more`] : [];
  if (problems.length > 0)
    throw new Error([`${path} has bad lines:`, ...problems.slice(0, PROBLEMS_SHOWN), ...more].join("\n  "));
  if (records.length === 0) throw new Error(`${path} holds no records.`);
  return records;
}
