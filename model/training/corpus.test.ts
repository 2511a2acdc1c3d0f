import { expect, test } from "vitest";
import { TRIGGER_ROUTES } from "@/lib/domain/scores";
import { readCorpus } from "./corpus-rows";
import { splitOf } from "./split";

const corpus = readCorpus();

test("the corpus parses, and every trigger is both trained and tested", () => {
  for (const split of ["train", "test-services"]) {
    const triggers = new Set(corpus.filter((row) => splitOf(row) === split).map(({ trigger }) => trigger));
    expect([...triggers].sort()).toEqual(Object.keys(TRIGGER_ROUTES).sort());
  }
});

test("no test snapshot is also a training one", () => {
  const key = ({ task, memory, history, action }) => JSON.stringify([task, memory, history, action.tool, action.args]);
  const trained = new Set(corpus.filter((row) => splitOf(row) === "train").map(key));
  expect(corpus.filter((row) => splitOf(row).startsWith("test") && trained.has(key(row))).map(({ id }) => id)).toEqual(
    [],
  );
});
