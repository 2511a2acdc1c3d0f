import fc from "fast-check";
import { expect, test } from "vitest";
import { readJson, writeJson } from "./exact-json";

const outcome = (parse, text) => {
  try {
    return { value: parse(text) };
  } catch (error) {
    return { error };
  }
};

test("reads what JSON.parse reads, and rejects what it rejects", () => {
  const pieces = fc.constantFrom(
    ...'{}[],:"\\ \n\t\v\f\u00a0\u2028\ufeff\0/*-+.e01a',
    "true",
    "null",
    '"k"',
    '"\\u00',
    "//",
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 6 }), fc.constantFrom("%", "[%]", '{"a":%}', '["%"]'), (parts, frame) => {
      const text = frame.replace("%", () => parts.join(""));
      const [ours, theirs] = [outcome(readJson, text), outcome(JSON.parse, text)];
      expect(ours.value, JSON.stringify(text)).toEqual(theirs.value);
    }),
    { seed: 5, numRuns: 30_000 },
  );
});

test("arguments come back as the text that they arrived in", () => {
  const args = '{"b": 9007199254740993, "2":1e400, "1":1.0, "s":"\\u0000\\ud800$&", "__proto__":{"x":-0}}';
  const { action } = readJson(`{"action":{"args":${args}}}`);
  expect(writeJson({ args: action.args, again: [action.args], n: 2n ** 64n })).toBe(
    `{"args":${args},"again":[${args}],"n":18446744073709551616}`,
  );
  expect(Object.keys(action.args)).toContain("__proto__");
  expect(action.args).toMatchObject({ b: "9007199254740993", 2: "1e400" });
});

test("names a repeated key, and stops at deep nesting", () => {
  expect(() => readJson('{"action":{"args":{"to":"a","to":"b"}}}')).toThrow("action.args.to: this key appears twice");
  expect(() => readJson("[".repeat(1e6))).toThrow("more than 64 levels");
});
