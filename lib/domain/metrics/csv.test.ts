import { expect, test } from "vitest";
import { asText, writeCsv } from "./csv";

test.each(["=1+1", "+1", "-1", "@sum", "\t=1", " =1", "＝1", "007", "1e5", "2026-01-02", "TRUE", "mar-1", "'a"])(
  "%j stays text",
  (text) => expect(asText(text)).toBe(`'${text}`),
);

test.each(["billing", "고객", "market-1", "a=b"])("%j is left alone", (text) => expect(asText(text)).toBe(text));

test("quotes, separators and line breaks stay inside their cell", () => {
  expect(writeCsv([['a"b', "c;=d,\ne", 0, null]])).toBe('\uFEFF"a""b","c;=d,\ne",0,\r\n');
});
