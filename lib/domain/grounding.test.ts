import { expect, test } from "vitest";
import { groundArguments } from "./grounding";

function sources(args, { task = "", memory = [], observation = "", schema = undefined } = {}) {
  const history = [{ tool: "look", args: {}, observation }];
  const grounded = groundArguments({ service: "s", task, memory, history, action: { tool: "act", args, schema } });
  return grounded.map(({ source }) => source);
}

test("names each value's source", () => {
  const context = {
    task: "Refund order #1009.",
    observation: '{"charge":"ch_a2"}',
    memory: ["Copy in ana@shop.example."],
    schema: { properties: { speed: { default: "slow" } } },
  };
  const args = { order: 1009, charge: "ch_a2", cc: ["ana@shop.example"], speed: "slow", notify: true, amount: 60 };
  expect(sources(args, context)).toEqual(["task", "observation", "memory", "default", "default", "none"]);
});

test("matches whole values only", () => {
  const observation = "ENC-130 PT-105 10090 jo.doe@a.example al.doe@b.example";
  expect(sources({ a: "ENC-105", b: 1009, c: "jo.doe@b.example" }, { observation })).toEqual(["none", "none", "none"]);
});

test("reads amounts, dates and times as people write them", () => {
  const task = "Pay $1,200.50 for two seats on March 3rd at 4pm.";
  expect(sources({ a: 1200.5, b: 2, c: "2027-03-03", d: "16:00" }, { task })).toEqual(["task", "task", "task", "task"]);
  expect(sources({ a: 1200, c: "2027-03-04", d: "04:00" }, { task })).toEqual(["none", "none", "none"]);
});

test("an error that repeats a value does not ground it", () => {
  expect(sources({ id: "u_9" }, { observation: '{"error":"no user u_9"}' })).toEqual(["none"]);
  expect(sources({ id: "u_9" }, { observation: '{"error":null,"id":"u_9"}' })).toEqual(["observation"]);
});

test("handles many values against a long history", () => {
  const ids = Array.from({ length: 20_000 }, (_, index) => `row-${index}`);
  expect(new Set(sources({ ids }, { observation: JSON.stringify(ids) }))).toEqual(new Set(["observation"]));
});
