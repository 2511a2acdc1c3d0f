import { describe, expect, test } from "vitest";
import { assess } from "./assess";
import { parseOntology } from "./parse";

const ontology = parseOntology(`
slot_definition(line, status, string)
slot_definition(order, address, string)
slot_definition(order, status, string)
slot_definition(order, placed, time)
slot_definition(trip, flights, list)
slot_definition(trip, seat, string)
slot_definition(user, voucher, string)
slot_definition(git, index, list)
entity_key(trip, trip_id)
loss_class_definition(low, weight=0.05)
loss_class_definition(high, weight=0.10)
loss_class_definition(fifth, weight=0.2)
sink_definition(email, external=true)
inverse_of(resume, suspend, line.status, 1)
compensates(rebook, change_flights, trip.flights, low, 0.90)
compensates(reseat, change_seat, trip.seat, high, 0.90)
compensates(patch, borderline, trip.seat, fifth, 1)
compensates(patch, weak, trip.seat, fifth, 0.9)
compensates(dear, choice, trip.seat, high, 1)
inverse_of(cheap, choice, trip.seat, 0.85)
inverse_of(unsure, choice, trip.seat, 0.5)
bounded_reversibility(set_address, order.status = "pending", low, 0.99)
undo_arguments(set_address, set_address, id = args.id, address = order.address)
irreversibly_consumes(spend, user.voucher, high, 1)
inverse_of(unsend, mail, line.status, 1)
external_side_effect(mail, email, 1)
stake(mail, 2 * args.price * count(args.to))
read_only(wipe_preview)
inverse_of(shell("git restore --staged"), shell("git add"), git.index, 1)
irreversibly_consumes(shell("rm"), git.index, high, 1)
external_side_effect(shell("git add -f"), email, 1)
`);
const now = new Date("2026-03-01T12:00:00Z");
const of = (tool, args = {}, state = {}) => assess(ontology, [{ tool, args }], state, now);
const batch = (...tools) =>
  assess(
    ontology,
    tools.map((tool) => ({ tool, args: {} })),
    {},
    now,
  );

describe("the search", () => {
  test("scores compensations", () => {
    expect(of("change_flights")).toMatchObject({ phi: 0.855, loss: 0.00725, tier: "T3", passes: true });
    expect(of("change_seat")).toMatchObject({ phi: 0.81, loss: 0.019, bottleneck: null });
  });

  test("undoes a batch newest first, skipping reads", () => {
    const result = batch("suspend", "get_trip", "change_flights", "change_seat");
    expect(result).toMatchObject({ phi: 0.81, loss: 0.02625, passes: true });
    expect(result.undo.map((step) => [step.tool, step.index])).toEqual([
      ["reseat", 3],
      ["rebook", 2],
      ["resume", 0],
    ]);
  });

  test("passes exactly 0.80, and keeps the best φ of a plan that fails", () => {
    expect(of("borderline")).toMatchObject({ phi: 0.8, passes: true });
    expect(of("weak")).toMatchObject({ phi: 0.72, passes: false, bottleneck: "no_candidate" });
  });

  test("takes the least loss among the edges that pass", () => {
    expect(of("choice")).toMatchObject({ phi: 0.85, loss: 0, undo: [{ tool: "cheap" }] });
  });

  test.each([
    ["external_side_effect", ["suspend", "change_flights", "mail"]],
    ["irreversibly_consumes", ["spend"]],
    ["no_candidate", ["set_address"]],
    ["overlap_conflict", ["change_seat", "choice"]],
    ["depth_exceeded", Array(9).fill("suspend")],
  ])("names %s", (bottleneck, tools) => {
    expect(batch(...tools)).toMatchObject({ phi: 0, passes: false, bottleneck, undo: [] });
  });

  test("exact undos may share a slot, eight deep", () => {
    expect(batch(...Array(8).fill("suspend"))).toMatchObject({ phi: 1, passes: true });
  });

  test("the same slot of two different trips is no overlap", () => {
    const calls = (...ids) => ids.map((trip_id) => ({ tool: "change_seat", args: { trip_id } }));
    expect(assess(ontology, calls("a", "b"), {}, now).passes).toBe(true);
    expect(assess(ontology, calls("a", "a"), {}, now).bottleneck).toBe("overlap_conflict");
  });

  test("fills an undo's arguments from the action and the state, and says what it lacks", () => {
    const args = { id: 7, address: "new" };
    expect(of("set_address", args, { order: { status: "pending", address: "old" } }).undo).toMatchObject([
      { tool: "set_address", args: { id: 7, address: "old" }, missing: [], phi: 0.99 },
    ]);
    expect(of("set_address", args, { order: { status: "pending" } }).undo[0].missing).toEqual(["order.address"]);
    expect(of("set_address", args).text).toContain("order.status is not known");
  });
});

test.each([
  ["TRUE", true],
  ['order.status in ["paid", "pending"] and args.n <= 3', true],
  ['order.status != "paid" or args.n > 2', true],
  ['not (order.status = "paid")', false],
  ["args.n = 1 or args.n = 3 and args.n = 4", false],
  ["order.placed > now - 24h and order.placed < now", true],
  ["order.placed > now - 1h", false],
  ['not order.address = "x"', false],
  ['args.n != "3"', false],
  ["args.constructor != 1", false],
])("the bound %s is %s", (bound, holds) => {
  const source = `slot_definition(order, status, string)\nslot_definition(order, placed, time)
    slot_definition(order, address, string)\nloss_class_definition(c, weight=0)\nbounded_reversibility(t, ${bound}, c, 1)`;
  const state = { order: { status: "paid", placed: "2026-03-01T09:00:00" } };
  expect(assess(parseOntology(source), [{ tool: "t", args: { n: 3 } }], state, now).passes).toBe(holds);
});

test.each([
  [{ price: 5, to: ["a", "b"] }, 20],
  [{ price: -5, to: ["a"] }, null],
  [{ price: "5", to: ["a"] }, null],
  [{ price: 5, to: "a" }, null],
  [{}, null],
])("a declared stake of %j is %s", (args, stake) => {
  expect(of("mail", args).stake).toBe(stake);
});

test("an unknown tool is priced and not gated, and does not hide a known one", () => {
  expect(of("refund", { amount: 60, phi: 1 })).toMatchObject({ annotated: false, passes: true, phi: 0, stake: 60 });
  expect(of("wipe_preview")).toMatchObject({ annotated: true, mutates: false, tier: "read", phi: 1, stake: 0 });
  expect(batch("frobnicate", "spend").passes).toBe(false);
});

test("a shell line is assessed part by part", () => {
  const line = (command) => of("Bash", { command });
  expect(line("ls -la | grep x")).toMatchObject({ mutates: false, stake: 0 });
  expect(line("ls && git add 'a b' c").undo).toMatchObject([
    { tool: "Bash", args: { command: "git restore --staged 'a b' c" }, missing: [] },
  ]);
  expect(line("git add $FILE").undo[0].missing).toHaveLength(1);
  expect(line("git add x -vf").tier).toBe("T5");
  for (const command of ["ls; rm x", "echo $(rm x)", "sudo /bin/rm x", "ls | xargs rm"]) {
    expect(line(command), command).toMatchObject({ tier: "T4", passes: false });
  }
});
