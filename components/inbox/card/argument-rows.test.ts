import { expect, test } from "vitest";
import { readArgs } from "@/lib/contract/exact-json";
import { argumentRows, replacedTexts } from "./argument-rows";

const shown = (json) => argumentRows(readArgs(json)).map(({ path, masked }) => `${path}=${masked}`);

test("every value shows as it was written, empty ones included", () => {
  expect(shown('{"id": 9007199254740993, "price": 1.10, "2": 1e400, "to": [], "__proto__": {"a": [null]}}')).toEqual([
    "id=9007199254740993",
    "price=1.10",
    "2=1e400",
    "to=[]",
    "__proto__.a[0]=null",
  ]);
});

test("a secret is masked whatever its type, and a value that shares its path is not taken for it", () => {
  expect(shown('{"cvv": 1230.0, "token": 9007199254740993, "a.b": "x", "a": {"b": "y"}}')).toEqual([
    "cvv=[secret]",
    "token=[secret]",
    "a.b=x",
    "a.b=y",
  ]);
});

test("old and new texts pair up, but names do not", () => {
  const edits = [{ oldText: "a b", newText: "a c" }];
  const rows = argumentRows({ old_string: "x = 1", new_string: "", old_name: "a", new_name: "b", edits });
  expect([...replacedTexts(rows)].map((pair) => pair.map(({ path }) => path))).toEqual([
    ["new_string", "old_string"],
    ["edits[0].newText", "edits[0].oldText"],
  ]);
});
