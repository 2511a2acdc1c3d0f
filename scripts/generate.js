import { execFileSync } from "node:child_process";

// Generating needs no schema engine, but Prisma downloads one unless this names a file.
const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" };
execFileSync(process.execPath, ["node_modules/prisma/build/index.js", "generate", "--no-hints"], {
  env,
  stdio: ["ignore", "ignore", "inherit"],
});
