import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./scripts/chromium.js";

export default defineConfig({
  testDir: "e2e",
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: process.env.SAYSO_DEV ? 400_000 : 120_000,
  expect: { timeout: process.env.SAYSO_DEV ? 60_000 : 15_000 },
  use: {
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: chromiumPath,
      args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
    },
  },
});
