// Run by .ci/python-client, with PYTHON naming an interpreter that has the built wheel.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { conformance } from "./conformance";
import { pythonDrivers, startPython } from "./drivers/python";
import { runExample } from "./support/run-example";
import { environmentOf } from "./support/stage";

const python = startPython();
afterAll(() => void python.close());

const server = conformance(pythonDrivers(python));

test("the Python client's own tests", async () => {
  const { url, agent, reviewer } = server();
  const env = { ...environmentOf({ url, key: agent.key }), REVIEWER_KEY: reviewer.key };
  const pytest = ["-m", "pytest", "-q", "-p", "no:cacheprovider", "--disable-plugin-autoload", "python/tests"];
  const { code, stdout } = await promisify(execFile)(process.env.PYTHON, pytest, { env }).catch((failure) => failure);
  expect(code, stdout).toBeUndefined();
});

test.each(["decorator", "graph"])("examples/%s.py", async (name) => {
  const printed = await runExample(server(), [process.env.PYTHON, `examples/${name}.py`], "billing", { amount: 60 });
  expect(printed).toMatch(/Waiting for a reviewer: http[\s\S]*Refunded 60 on order 1009\.\n$/);
});
