// Usage: npm run pack:client [-- FOLDER]. Packs the client alone, without Next.js, Prisma or the model.
import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { CLIENT_ENTRIES } from "./client-package.js";
import { setUp } from "./set-up.js";

setUp();
const { version, license, engines, exports, dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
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
for (const path of ["dist/types", "LICENSE"]) cpSync(path, join(folder, path), { recursive: true });

const { "./client": main, ...adapters } = exports;
const manifest = {
  name: "sayso-client",
  description: "The TypeScript client of Sayso, and its adapters for agent frameworks.",
  version,
  license,
  engines,
  type: "module",
  exports: { ".": main, ...adapters },
  // zod is for the types alone.
  dependencies: { "jsonc-parser": dependencies["jsonc-parser"], zod: dependencies.zod },
};
writeFileSync(join(folder, "package.json"), JSON.stringify(manifest, null, 2));
const tarball = execSync("npm pack --silent", { cwd: folder, encoding: "utf8" }).trim();
const target = resolve(process.argv[2] ?? ".", tarball);
cpSync(join(folder, tarball), target);
rmSync(folder, { recursive: true });
console.log(target);
