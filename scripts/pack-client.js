// Usage: npm run pack:client [-- FOLDER]. Packs the client alone, without Next.js, Prisma or the model.
import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { CLIENT_ENTRIES } from "./client-package.js";
import { writeTypes } from "./client-types.js";

const { version, license, engines, exports, dependencies, devDependencies } = JSON.parse(
  readFileSync("package.json", "utf8"),
);
const folder = mkdtempSync(join(tmpdir(), "sayso-client-"));
await build({
  entryPoints: CLIENT_ENTRIES,
  outdir: join(folder, "dist"),
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  packages: "external",
});
writeTypes(join(folder, "dist", "types"));
cpSync("LICENSE", join(folder, "LICENSE"));

const FRAMEWORKS = ["@langchain/core", "@langchain/langgraph", "@openai/agents", "ai"];
const manifest = {
  name: "sayso-client",
  description: "The TypeScript client of Sayso, and its adapters for agent frameworks.",
  version,
  license,
  engines,
  type: "module",
  exports: { ".": exports["./client"], ...exports },
  // zod is for the types alone.
  dependencies: { "jsonc-parser": dependencies["jsonc-parser"], zod: dependencies.zod },
  // From the tested version up.
  peerDependencies: Object.fromEntries(FRAMEWORKS.map((name) => [name, devDependencies[name].replace("^", ">=")])),
  peerDependenciesMeta: Object.fromEntries(FRAMEWORKS.map((name) => [name, { optional: true }])),
};
writeFileSync(join(folder, "package.json"), JSON.stringify(manifest, null, 2));
const tarball = execSync("npm pack --silent", { cwd: folder, encoding: "utf8" }).trim();
const target = resolve(process.argv[2] ?? ".", tarball);
cpSync(join(folder, tarball), target);
rmSync(folder, { recursive: true });
console.log(target);
