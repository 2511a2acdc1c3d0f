import { expect, test } from "vitest";
import { rankSavings, repeatSources } from "./savings";

function source(tool, cause, accepted, corrected = 0) {
  const use = { persona: "support", service: "billing", tool };
  return { ...use, cause, asks: accepted + corrected, repeats: accepted - 1, accepted, corrected };
}
const SOURCES = [
  source("refund", "below_tau", 30, 4),
  source("refund", "over_budget", 9),
  source("pause", "below_tau", 5),
  source("note", "below_tau", 3),
  source("send", "no_undo", 12),
  source("charge", "over_budget", 2),
  source("close", "escalated", 50),
  source("drop", "no_undo", 40, 1),
];
const rule = (tool, approved) => ({ persona: "support", service: "billing", tool, reach: { approved } });
const ranked = (rules) => rankSavings(SOURCES, rules).map(({ kind, tool, saves }) => [kind, tool, saves]);

test("no setting is credited with a tool on which a reviewer stepped in", () => {
  expect(ranked([])).toEqual([
    ["undo", "send", 12],
    ["tau", undefined, 8],
    ["budget", undefined, 2],
  ]);
});

test("a rule saves no more than its reach or the period's approvals, and no Ask counts twice", () => {
  expect(ranked([rule("refund", 20), rule("pause", 99), rule("close", 50)])).toEqual([
    ["rule", "refund", 20],
    ["undo", "send", 12],
    ["rule", "pause", 5],
    ["tau", undefined, 3],
    ["budget", undefined, 2],
  ]);
});

test("a tool's repeats add up over its causes", () => {
  expect(repeatSources(SOURCES)[2]).toMatchObject({ tool: "refund", asks: 43, repeats: 37 });
});
