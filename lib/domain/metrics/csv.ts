export type Cell = string | number | null | undefined;

/** Text that a spreadsheet would take for a formula, a number, a date or a truth value. */
const NOT_PLAIN = /^\P{L}|^(true|false)$|^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/ ]?\d+$/iu;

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
