import fc from "fast-check";
import { expect, test } from "vitest";
import { fold } from "./fold";

test("a text that fits, or nearly, is not folded", () => {
  expect(fold("x".repeat(520), 500, 8)).toBeNull();
  expect(fold("", 500, 8)).toBeNull();
});

test.each([
  ["a long line", `echo ${"x".repeat(200_000)}; rm -r /srv`],
  ["blank lines", `ls${"\n".repeat(60)}rm -r /srv`],
  ["blanks after it", `${"x".repeat(900)}; rm -r /srv${" \n".repeat(900)}`],
])("the last words stay in view behind %s", (_, text) => {
  expect(fold(text, 500, 8).tail).toContain("rm -r /srv");
});

test("what is shown and what is counted make up the whole, and no character is split", () => {
  const texts = fc.string({ unit: fc.constantFrom("a", " ", "\n", "😀"), maxLength: 400, size: "max" });
  const holds = (text) => {
    const { head, hidden, tail } = fold(text, 40, 4) ?? { head: text, hidden: 0, tail: "" };
    expect(head.length + hidden + tail.length).toBe(text.length);
    expect(text.startsWith(head) && text.includes(tail)).toBe(true);
    expect(head.isWellFormed() && tail.isWellFormed()).toBe(true);
    expect(head.length + tail.length).toBeLessThanOrEqual(125);
  };
  fc.assert(fc.property(texts, holds), { seed: 1 });
});
