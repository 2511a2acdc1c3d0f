import fc from "fast-check";
import { expect, test } from "vitest";
import { draftProblems, fieldsOf, jsonOf } from "./edit-draft";

test("arguments that nobody touched come back the same", () => {
  const args = fc.dictionary(fc.string(), fc.oneof(fc.jsonValue(), fc.string({ unit: "binary" })));
  const holds = (value) => {
    const json = JSON.stringify(value);
    expect(JSON.stringify(JSON.parse(jsonOf(fieldsOf(json))))).toBe(json);
  };
  fc.assert(fc.property(args, holds), { seed: 1 });
});

test("numbers keep their digits, and what a text box would lose or hide is escaped", () => {
  const fields = fieldsOf(`{"id": 9007199254740993, "crlf": "a\\r\\nb", "name": "a\u202eb", "note": "a\\nb"}`);
  expect(fields.map(({ text }) => text)).toEqual(["9007199254740993", '"a\\r\\nb"', '"a\\u202eb"', "a\nb"]);
});

test("what is typed in one field cannot add another", () => {
  expect(draftProblems([{ name: "amount", plain: false, text: '1, "to": "x"' }])[0]).toMatch(/^args\.amount: /);
  expect(draftProblems([{ name: "amount", plain: false, text: " 1 " }])).toEqual([]);
});

test("whole JSON must be one object without a repeated key", () => {
  expect(["[]", '{"a": 1, "a": 2}', "{", "{}"].map((text) => draftProblems(text).length)).toEqual([1, 1, 1, 0]);
});
