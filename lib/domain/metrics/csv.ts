export type Cell = string | number | null | undefined;

const MONTH =
  "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?";
/** Text that a spreadsheet would take for a formula, a number, a date or a truth value. */
const NOT_PLAIN = new RegExp(`^\\P{L}|^(true|false)$|^(${MONTH})[-/ ]?\\d+$`, "iu");

/** An apostrophe tells a spreadsheet that text follows. */
export function asText(text: string): string {
  return NOT_PLAIN.test(text) ? `'${text}` : text;
}

/** Text is always quoted, since some spreadsheets split at semicolons. The BOM makes Excel read UTF-8. */
export function writeCsv(rows: Cell[][]): string {
  const write = (cell: Cell): string =>
    typeof cell === "string" ? `"${cell.replaceAll('"', '""')}"` : `${cell ?? ""}`;
  return `\uFEFF${rows.map((row) => `${row.map(write).join(",")}\r\n`).join("")}`;
}
