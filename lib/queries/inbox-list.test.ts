import fc from "fast-check";
import { expect, test } from "vitest";
import { NO_ASKS, nextWaiting, withArrivals, withoutSettled, withSettled } from "./inbox-list";

test("no arrival or decision moves or repeats a row", () => {
  const changes = fc.array(fc.tuple(fc.constantFrom(withArrivals, withSettled), fc.subarray([..."gbfadce"])));
  const holds = (steps) => {
    let list = NO_ASKS;
    for (const [change, ids] of steps) {
      const before = list.ids;
      list = change(list, ids);
      expect(list.ids.slice(0, before.length)).toEqual(before);
      expect(new Set(list.ids).size).toBe(list.ids.length);
      expect(list.ids).toEqual(expect.arrayContaining([...list.settled]));
    }
  };
  fc.assert(fc.property(changes, holds), { seed: 1 });
});

test("the next Ask skips settled ones, goes round, and is never the same one", () => {
  const list = withSettled(withArrivals(NO_ASKS, ["a", "b", "c"]), ["b"]);
  expect(["a", "c", "elsewhere"].map((id) => nextWaiting(list, id))).toEqual(["c", "a", "a"]);
  expect(nextWaiting(withSettled(list, ["c"]), "a")).toBeUndefined();
  expect(withoutSettled(list).ids).toEqual(["a", "c"]);
});
