import { unique } from "../support/caller";

/** A persona of a test's own. Its actions are ones that the scripted guard doubts, so only a rule executes them. */
export function newPersona(sayso, service = "billing") {
  const name = unique("persona");
  const at = `/personas/${name}`;
  const submit = (tool, args, fields = {}) =>
    sayso.agent.submit({ service, persona: name, task: "[ask]", action: { tool, args }, ...fields });
  return {
    name,
    at,
    submit,
    route: async (...call) => (await submit(...call)).route,
    /** Submits an Ask and decides it. */
    settle: async (decision, tool, args, body = {}, fields = {}) =>
      sayso.reviewer.decide(await submit(tool, args, fields), decision, body),
    addRule: (effect, tool, bounds = [], fields = {}) =>
      sayso.admin.ok(`${at}/memory`, { kind: "rule", effect, service, tool, bounds, ...fields }),
    items: async (query = "") => (await sayso.admin.get(`${at}/memory${query}`)).body.items,
    suggestions: async () => (await sayso.manager.get(`/suggestions?persona=${name}`)).body.items,
  };
}
