import fc from "fast-check";
import { expect, test } from "vitest";
import { assess } from "./assess";
import { draftTools, withDrafts } from "./draft";
import { parseOntology } from "./parse";
import { readToolList } from "./tool-list";

const imported = (text, source = "") => {
  const ontology = parseOntology(withDrafts(source, draftTools(readToolList(text))));
  return (tool, args = {}) => assess(ontology, [{ tool, args }], {}, new Date(0));
};

const mcp = JSON.stringify({
  result: {
    tools: [
      { name: "weather", annotations: { readOnlyHint: true } },
      { name: "delete_user", annotations: { readOnlyHint: true } },
      { name: "enable_alert" },
      { name: "disable_alert" },
      { name: "send mail" },
      { name: "run_command", inputSchema: { properties: { command: {} } } },
    ],
  },
});

test("an MCP tool list becomes an ontology", () => {
  const of = imported(mcp);
  expect(of("weather")).toMatchObject({ annotated: true, tier: "read" });
  expect(of("delete_user")).toMatchObject({ tier: "T4", stake: 100 });
  expect(of("enable_alert", { id: 1 }).undo).toMatchObject([{ tool: "disable_alert", args: { id: 1 } }]);
  expect(of("send mail").tier).toBe("T5");
  expect(of("run_command", { command: "ls" }).tier).toBe("read");
});

test("what the ontology already says stands", () => {
  const of = imported(
    mcp,
    "loss_class_definition(lost_data, weight=0.5)\nread_only(enable_alert)\nstake(delete_user, 7)",
  );
  expect(of("enable_alert").tier).toBe("read");
  expect(of("delete_user")).toMatchObject({ tier: "T4", stake: 7 });
});

test("an OpenAPI file in YAML, saved on Windows, becomes an ontology", () => {
  const yaml = `\uFEFFopenapi: 3.1.0
paths:
  /pets/{id}:
    get: {}
    delete: { operationId: deletePet }
  /pets:
    post: { operationId: createPet }
  /refunds:
    post:
      operationId: refund
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Refund" } } } }
components:
  schemas:
    Refund: { allOf: [{ $ref: "#/components/schemas/Refund" }, { properties: { amount_cents: {} } }] }
`;
  const of = imported(yaml.replaceAll("\n", "\r\n"));
  expect(of("get_pets_id")).toMatchObject({ annotated: true, tier: "read" });
  expect(of("createPet").undo).toMatchObject([{ tool: "deletePet", missing: ["result.id"] }]);
  expect(of("refund", { amount_cents: 1250 })).toMatchObject({ tier: "T5", stake: 12.5 });
});

test.each([
  ["{ broken", /neither JSON nor YAML.*line 1/],
  ["just words", /neither "tools"/],
  ['{"tools": [{"name": "a"}, {}]}', /Tool 2 .* no name/],
  ["[]", /no tools/],
  ["// mine\n[]", /no tools/],
  [" \n", /empty/],
])("%j is refused with its cause", (text, cause) => {
  expect(() => readToolList(text)).toThrow(cause);
});

test("no tool name breaks out of its draft", () => {
  const name = fc.oneof(
    fc.string({ minLength: 1, unit: "binary" }),
    fc.constantFrom("shell", "set_args", 'a")\nread_only(b'),
  );
  fc.assert(
    fc.property(name, (tool) => {
      expect([...parseOntology(withDrafts("", draftTools([{ tool }]))).tools.keys()]).toEqual([tool]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
