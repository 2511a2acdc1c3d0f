import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { assess } from "./assess";
import { checkOntology, OntologyError, parseOntology } from "./parse";

const packs = readdirSync("ontologies")
  .filter((name) => name.endsWith(".onto"))
  .map((name) => readFileSync(`ontologies/${name}`, "utf8"));

test.each([
  ["read_only(a", 1, 12, /Expected "\)", but found the end/],
  ["\n  reed_only(a)", 2, 3, /"reed_only" is not a statement/],
  ["constructor(a)", 1, 1, /not a statement/],
  ["inverse_of(a, b, order.status, 1)", 1, 18, /slot order.status is not declared/],
  ["external_side_effect(a, mail, 1)", 1, 25, /sink mail is not declared/],
  ["bounded_reversibility(a, TRUE, fee, 1)", 1, 32, /loss class fee is not declared/],
  ["inverse_of(a, b, o.s, 0)", 1, 23, /above 0 and at most 1/],
  ["inverse_of(a, b, o.s, 1.5)", 1, 23, /above 0 and at most 1/],
  ["bounded_reversibility(a, args.x = 'y', c, 1)", 1, 35, /double quotes/],
  ["bounded_reversibility(a, args.x = y, c, 1)", 1, 35, /double quotes/],
  [`bounded_reversibility(a, ${"(".repeat(99)}`, 1, 59, /nests at most 32/],
  ["stake(a, -1)", 1, 10, /cannot be negative/],
  ["stake(a, 1)\nstake(a, 2)", 2, 7, /already has a stake/],
  ["read_only(a) read_only(b)", 1, 14, /one statement a line/],
  ["sink_definition(s, external=true)\nread_only(a)\nexternal_side_effect(a, s, 1)", 3, 22, /also read_only/],
  ["undo_arguments(a, b, id = args.id)", 1, 16, /No line says that a undoes b/],
  ["# \0", 1, 3, /not a character/],
])("%j fails at %d:%d", (source, line, column, message) => {
  expect(checkOntology(source).errors[0]).toMatchObject({ line, column, message: expect.stringMatching(message) });
  expect(() => parseOntology(source)).toThrow(OntologyError);
});

test("a BOM, CRLF, comments, letter case and the order of lines change nothing", () => {
  const source = '\uFEFFINVERSE_OF(a, "b #1", o.s, w=1) # why\r\n\r\n\tSlot_Definition( o , s , string )\r\n';
  expect(assess(parseOntology(source), [{ tool: "b #1", args: {} }], {}, new Date(0)).tier).toBe("T1");
});

test("no damage to a pack crashes the parser, or the search of what still parses", () => {
  const scrap = fc.oneof(
    fc.string({ unit: "binary", maxLength: 4 }),
    fc.constantFrom(...'( ) , . " \\ # = [ ] * not or in now-1h 1e999 shell( __proto__ \n \ud800'.split(" "), ""),
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(6), scrap), { minLength: 1, maxLength: 3 });
  let rejected = 0;
  fc.assert(
    fc.property(fc.constantFrom(...packs), edits, (pack, changes) => {
      const source = changes.reduce(
        (text, [at, cut, put]) => text.slice(0, at % text.length) + put + text.slice((at % text.length) + cut),
        pack,
      );
      const { ontology, errors } = checkOntology(source);
      const lines = source.split(/\r\n?|\n/);
      rejected += Math.sign(errors.length);
      for (const { line, column } of errors) expect(column).toBeLessThanOrEqual(lines[line - 1].length + 1);
      for (const tool of errors.length > 0 ? [] : ontology.tools.keys()) {
        expect(assess(ontology, [{ tool, args: {} }], {}, new Date(0)).phi).toBeGreaterThanOrEqual(0);
      }
    }),
    { seed: 4, numRuns: 2000 },
  );
  expect(rejected).toBeGreaterThan(1000);
}, 60_000);
