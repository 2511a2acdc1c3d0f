import { expect, test } from "vitest";
import { factsFor } from "./facts";
import { parseOntology } from "./parse";

const ontology = parseOntology(`slot_definition(order, status, string)
slot_definition(order, total, number)
entity_key(order, id)
observes(get_order, order)
inverse_of(resume, hold, order.status, 1)`);
const seen = (id, fields) => ({ tool: "get_order", args: { id }, observation: JSON.stringify(fields) });
const history = [seen(1, { status: "paid", total: 5, secret: "x" }), seen(2, { status: "sent" })];

test("facts come from the outcomes about this very order, and only declared slots", () => {
  expect(factsFor(ontology, { id: 1 }, history, {})).toEqual({ order: { status: "paid", total: 5 } });
  expect(factsFor(ontology, { id: 3 }, history, {})).toEqual({});
});

test("an outcome may name its entity, and the action's state wins", () => {
  const named = [{ tool: "other", args: {}, observation: '{"order": {"status": "new", "total": 1}}' }];
  expect(factsFor(ontology, { id: 1 }, named, { "order.total": 2 })).toEqual({ order: { status: "new", total: 2 } });
});

test("a write makes what it wrote unknown", () => {
  const held = (id) => [...history, { tool: "hold", args: { id }, observation: "done" }];
  expect(factsFor(ontology, { id: 1 }, held(1), {})).toEqual({ order: { total: 5 } });
  expect(factsFor(ontology, { id: 1 }, held(2), {}).order.status).toBe("paid");
});
