import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    include: ["{lib,components,model,ontologies,bench,test}/**/*.test.ts"],
    env: { SAYSO_LOG_LEVEL: "error" },
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
