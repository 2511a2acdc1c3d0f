import { chmodSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { CLIENT_ENTRIES } from "./client-package.js";

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: { sayso: "lib/cli/main.ts", ...CLIENT_ENTRIES },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
  logLevel: "warning",
});
chmodSync("dist/sayso.js", 0o755);
