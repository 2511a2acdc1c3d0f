import { run, setUp } from "./set-up.js";

setUp();
run("biome check --error-on-warnings .");
run("tsc");
run("vitest run");
const { chromiumPath } = await import("./chromium.js");
if (chromiumPath) run("playwright test");
else if (process.env.CI) throw new Error("Chromium is not installed, and CI may not skip the browser tests.");
else console.error("Skipped the browser tests: install Chromium, or name it in CHROMIUM_PATH.");
