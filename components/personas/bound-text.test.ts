import fc from "fast-check";
import { expect, test } from "vitest";
import { boundOf, rowOf } from "./bound-text";

test("opening a rule's form and saving it changes no bound", () => {
  const scalar = fc.oneof(
    fc.string(),
    fc.integer(),
    fc.constantFrom("60", "true", " a", "a, b", "a\nb", "[1]", null, false),
  );
  const bound = fc.oneof(
    fc.oneof(scalar, fc.array(scalar)).map((value) => ({ arg: "a", kind: "equal", value })),
    fc.array(scalar, { minLength: 1 }).map((values) => ({ arg: "a", kind: "oneOf", values })),
  );
  fc.assert(
    fc.property(bound, (each) => {
      expect(boundOf(rowOf(each))).toEqual(each);
    }),
    { seed: 5, numRuns: 500 },
  );
});
