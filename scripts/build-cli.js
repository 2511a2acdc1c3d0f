import { chmodSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { CLIENT_ENTRIES } from "./client-package.js";

rmSync("dist", { recursive: true, force: true });
/** @type {import("esbuild").BuildOptions} */
const options = {
  outdir: "dist",
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  logLevel: "warning",
};
await build({
  ...options,
  entryPoints: { sayso: "lib/cli/start.ts", ...CLIENT_ENTRIES },
  chunkNames: "chunks/[name]-[hash]",
  splitting: true,
  packages: "external",
});
await build({
  ...options,
  entryPoints: { hook: "lib/cli/hook/answer.ts" },
  format: "cjs",
  outExtension: { ".js": ".cjs" },
  mainFields: ["module", "main"],
  banner: { js: "// Includes part of jsonc-parser, copyright Microsoft Corporation, under the MIT License." },
});
chmodSync("dist/sayso.js", 0o755);
