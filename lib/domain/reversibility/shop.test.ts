import fc from "fast-check";
import { expect, test } from "vitest";
import { assess } from "./assess";
import { factsFor } from "./facts";
import { parseOntology } from "./parse";

const ontology = parseOntology(`
slot_definition(order, status, string)
slot_definition(order, address, string)
slot_definition(order, held, boolean)
slot_definition(order, points, number)
slot_definition(order, notes, list)
entity_key(order, id)
observes(get_order, order)
loss_class_definition(relabel, weight=0.05)
sink_definition(carrier, external=true)
inverse_of(release, hold, order.held, 1)
inverse_of(hold, release, order.held, 1)
inverse_of(take_points, give_points, order.points, 1)
inverse_of(remove_note, add_note, order.notes, 1)
undo_arguments(remove_note, add_note, id = args.id, note = result.note)
bounded_reversibility(set_address, order.status = "pending", relabel, 0.99)
external_side_effect(ship, carrier, 1)
`);

/** A shop that, like a real one, turns down what makes no sense. */
function openShop() {
  const orders = ["pending", "pending", "shipped"].map((status, id) => ({
    status,
    address: `home ${id}`,
    held: id === 1,
    points: 0,
    notes: [],
  }));
  let notes = 0;
  const tools = {
    get_order: (order) => order,
    hold: (order) => !order.held && Object.assign(order, { held: true }),
    release: (order) => order.held && Object.assign(order, { held: false }),
    give_points: (order, { points }) => Object.assign(order, { points: order.points + points }),
    take_points: (order, { points }) => Object.assign(order, { points: order.points - points }),
    add_note: (order) => order.notes.push(++notes) && { note: notes },
    remove_note: (order, { note }) => Object.assign(order, { notes: order.notes.filter((each) => each !== note) }),
    set_address: (order, { address }) => Object.assign(order, { address }),
    ship: (order) => Object.assign(order, { status: "shipped" }),
  };
  return { orders, run: ({ tool, args }) => structuredClone(tools[tool](orders[args.id], args)) };
}

const id = fc.nat(2);
const call = fc.oneof(
  fc.record({ tool: fc.constantFrom("hold", "release", "add_note", "ship"), args: fc.record({ id }) }),
  fc.record({ tool: fc.constant("give_points"), args: fc.record({ id, points: fc.nat(99) }) }),
  fc.record({ tool: fc.constant("set_address"), args: fc.record({ id, address: fc.string() }) }),
);

test("random actions, then their undo plans newest first, restore every T1 and T2 slot", () => {
  const undone = new Set();
  fc.assert(
    fc.property(fc.array(call, { maxLength: 30, size: "max" }), (calls) => {
      const shop = openShop();
      const before = structuredClone(shop.orders);
      const history = [];
      const plans = [];
      const record = (step) => {
        const result = shop.run(step);
        history.push({ ...step, observation: JSON.stringify(result) });
        return result;
      };
      for (const each of calls) {
        record({ tool: "get_order", args: { id: each.args.id } });
        const facts = factsFor(ontology, each.args, history, {});
        if (!assess(ontology, [each], facts, new Date(0)).passes) continue;
        const result = record(each);
        if (result) plans.push(assess(ontology, [{ ...each, facts, result }], {}, new Date(0)).undo);
      }
      for (const step of plans.reverse().flat()) {
        expect(step.missing).toEqual([]);
        expect(shop.run(step)).toBeTruthy();
        undone.add(step.undoes);
      }
      expect(shop.orders).toEqual(before);
    }),
    { seed: 7, numRuns: 300 },
  );
  expect([...undone].sort()).toEqual(["add_note", "give_points", "hold", "release", "set_address"]);
});
