import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "./support/scratch";

const USE = `
import { tool as aiTool, generateText } from "ai";
import { tool as langchainTool } from "@langchain/core/tools";
import { Agent, tool as openaiTool } from "@openai/agents";
import { guardTools as forAi } from "sayso/ai-sdk";
import { type Action, Sayso } from "sayso/client";
import { guardTools as forLangchain } from "sayso/langchain";
import { guardTools as forOpenai } from "sayso/openai-agents";
import { z } from "zod";

const sayso = new Sayso({ service: "billing" });
const refund = sayso.guard("refund", ({ amount }: { amount: number }) => amount);
export const amount: number = await refund({ amount: 1 });
// @ts-expect-error
await refund({ amount: "1" });
// @ts-expect-error
export const status: Action["status"] = "allowed";
// @ts-expect-error
new Sayso({ service: 1 });

const [schema, execute] = [z.object({ amount: z.number() }), () => "ok"];
const fields = { name: "refund", description: "Refunds." };
await forLangchain(sayso, [langchainTool(execute, { ...fields, schema })])[0]?.invoke({ amount: 1 });
new Agent({ name: "a", tools: forOpenai(sayso, [openaiTool({ ...fields, parameters: schema, execute })]) });
await generateText({ model: "a", prompt: "a", tools: forAi(sayso, { refund: aiTool({ inputSchema: schema, execute }) }) });
`;

test("the client's tarball installs alone in an empty folder, runs, and has types", () => {
  const folder = scratchFolder();
  const inFolder = (program, ...args) => spawnSync(program, args, { cwd: folder, encoding: "utf8" });
  const tarball = execFileSync(process.execPath, ["scripts/pack-client.js", folder], { encoding: "utf8" }).trim();
  const { dependencies } = JSON.parse(inFolder("tar", "-xOf", tarball, "package/package.json").stdout);
  // Its dependencies come from this checkout, so that the test needs no registry.
  const local = Object.keys(dependencies).map((name) => [name, `file:${resolve("node_modules", name)}`]);
  const manifest = { type: "module", dependencies: { sayso: `file:${tarball}`, ...Object.fromEntries(local) } };
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  expect(inFolder("npm", "install", "--offline", "--ignore-scripts", "--no-audit", "--no-fund")).toMatchObject({
    status: 0,
  });
  const installed = readdirSync(join(folder, "node_modules")).filter((name) => !name.startsWith("."));
  expect(installed).toEqual(["jsonc-parser", "sayso", "zod"]);
  expect(readFileSync(tarball).length).toBeLessThan(100_000);

  const script = `import { Sayso } from "sayso/client"; await new Sayso({ key: "" }).permit({ tool: "a" });`;
  expect(inFolder(process.execPath, "--input-type=module", "--eval", script).stderr).toMatch(/NotRunError: .*no key/);

  for (const name of ["ai", "@langchain/core", "@openai/agents", "@types/node"]) {
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(resolve("node_modules", name), link);
  }
  writeFileSync(join(folder, "use.ts"), USE);
  const flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node"];
  const checked = inFolder(process.execPath, resolve("node_modules/typescript/bin/tsc"), ...flags, "use.ts");
  expect(checked).toMatchObject({ stdout: "", status: 0 });
});
