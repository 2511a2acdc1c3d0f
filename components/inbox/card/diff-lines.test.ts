import { expect, test } from "vitest";
import { linesBetween, linesWorthShowing, patchLines } from "./diff-lines";

const numbered = (word, count) => Array.from({ length: count }, (_, index) => `${word} ${index}`).join("\n");

test("a change far down a long text is among the lines shown", () => {
  const lines = linesBetween(numbered("a", 100), numbered("a", 100).replace("a 90", "b"));
  expect([...linesWorthShowing(lines, 14)].map((index) => lines[index].sign + lines[index].text)).toEqual([
    " a 88",
    " a 89",
    "-a 90",
    "+b",
    " a 91",
    " a 92",
  ]);
});

test("texts too unlike to compare are given whole", () => {
  expect(linesBetween(numbered("a", 800), numbered("b", 800))).toHaveLength(1_600);
});

test("a patch is read as one, and a list is not", () => {
  expect(patchLines("--- a\n+++ b\n@@ -1 +1 @@\n-x\n+y\n").map(({ sign }) => sign)).toEqual([" ", " ", " ", "-", "+"]);
  expect(patchLines("- milk\n- eggs")).toBeNull();
});
