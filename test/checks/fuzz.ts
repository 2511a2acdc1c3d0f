// Fuzzes every operation of the OpenAPI file with Schemathesis. A 5xx, or a reply that breaks its schema, fails.
import { deepStrictEqual, ok } from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { startSayso } from "../support/server";

const { SCHEMATHESIS = "schemathesis", FUZZ_EXAMPLES = "15", FUZZ_SEED = "1" } = process.env;
const sayso = await startSayso({ database: "postgres", servers: 1 });
const { admin, agent, url } = sayso;

const actions = [];
for (let n = 0; n < 120; n++)
  actions.push(await agent.submit({ run: `run-${n % 5}`, task: ["", "[ask]", "[ask]", "[refuse]"][n % 4] }));
const make = (path, body) => Promise.all([0, 1, 2].map(async (n) => (await admin.ok(path, body(n))).id));
const ids = {
  actions: actions.map(({ id }) => id),
  "spot-checks": actions.map(({ id }) => id),
  runs: actions.map(({ runId }) => runId),
  budgets: (await sayso.db.runAccount.findMany()).map(({ id }) => id),
  services: ["billing"],
  personas: ["default"],
  memory: await make("/personas/default/memory", (n) => ({ kind: "note", text: `Note ${n}` })),
  keys: await make("/keys", (n) => ({ name: `spare-${n}`, role: "agent" })),
  users: await make("/users", (n) => ({
    email: `${n}@example.com`,
    role: "reviewer",
    password: "correct horse battery",
  })),
};

const cwd = mkdtempSync(join(tmpdir(), "sayso-fuzz-"));
const options = [
  ["--checks", "not_a_server_error,response_schema_conformance"],
  ["--phases", "coverage,fuzzing"],
  ["--max-examples", FUZZ_EXAMPLES],
  ["--seed", FUZZ_SEED],
  // An event stream never ends.
  ["--exclude-path", "/api/v1/events"],
  // A made-up destination would have the server call a made-up address.
  ["--exclude-path-regex", "destination"],
  ["--suppress-health-check", "all"],
  ["--warnings", "off"],
  ["--max-redirects", "0"],
].flat();
const fuzzer = spawn(SCHEMATHESIS, ["run", `${url}/api/v1/openapi.json`, ...options, ...process.argv.slice(2)], {
  cwd,
  stdio: "inherit",
  env: {
    ...process.env,
    PYTHONDONTWRITEBYTECODE: "1",
    SCHEMATHESIS_HOOKS: resolve("test/checks/fuzz_hooks.py"),
    FUZZ_KNOWN: JSON.stringify({ keys: { admin: admin.key, agent: agent.key }, ids }),
  },
});
try {
  deepStrictEqual(await once(fuzzer, "exit"), [0, null]);
  const changes = await sayso.db.event.groupBy({ by: ["type"] });
  ok(changes.length >= 15, `The fuzzer made only ${changes.length} kinds of change, so it was mostly turned away.`);
  console.log(`The fuzzer made ${changes.length} kinds of change.`);
} finally {
  await sayso.close();
  rmSync(cwd, { recursive: true });
}
