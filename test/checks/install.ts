// Installs Sayso in an empty folder outside the checkout, then routes an action and shows it in a browser.
// Usage: tsx test/checks/install.ts [git]. Without `git` it packs the build that is already there.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { chromium, expect } from "@playwright/test";
import config from "@/playwright.config";
import { caller } from "../support/caller";

const PASSWORD = "correct horse battery";
const folder = mkdtempSync(join(tmpdir(), "sayso-install-"));
const outside = Object.entries(process.env).filter(
  ([name]) => !/^(npm_|INIT_CWD|SAYSO_(?!MODEL_)|DATABASE_URL)/.test(name),
);
const env = { ...Object.fromEntries(outside), ONNXRUNTIME_NODE_INSTALL: "skip" };
const run = (program, args, options) =>
  execFileSync(program, args, {
    cwd: folder,
    env,
    encoding: "utf8",
    stdio: ["pipe", "pipe", "inherit"],
    ...options,
  }).trim();

function source() {
  if (process.argv[2] === "git") return `git+${pathToFileURL(process.cwd())}`;
  const pack = ["pack", "--ignore-scripts", "--loglevel=error", "--pack-destination", folder];
  return join(folder, run("npm", pack, { cwd: process.cwd() }).split("\n").at(-1));
}

async function addressOf(server) {
  for await (const line of createInterface(server.stdout))
    if (line.includes("running at")) return line.split(" ").at(-1);
  throw new Error("The installed server did not start.");
}

async function routeAndShow(sayso, url) {
  run(sayso, ["user", "add", "reviewer@example.com", "--role", "reviewer", "--password-stdin"], { input: PASSWORD });
  const agent = caller(url, run(sayso, ["key", "create", "agent", "--role", "agent"]));
  const action = await agent.submit({ task: "Look up order 7.", ask: { question: "May I refund order 1009?" } });
  expect(action.guard.model).toMatch(/^compact-/);

  const browser = await chromium.launch(config.use.launchOptions);
  try {
    const page = await browser.newPage();
    await page.goto(action.url);
    await page.getByLabel("Email").fill("reviewer@example.com");
    await page.getByLabel("Password").fill(PASSWORD);
    await page.getByRole("button", { name: "Sign in", exact: true }).click();
    await expect(page.getByRole("article", { name: "Action" })).toContainText("1009", { timeout: 60_000 });
  } finally {
    await browser.close();
  }
}

try {
  writeFileSync(join(folder, "package.json"), "{}");
  run("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error", source()]);
  const sayso = join(folder, "node_modules/.bin/sayso");
  const server = spawn(sayso, ["serve", "--port", "0"], { cwd: folder, env, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(server, "exit");
  try {
    await routeAndShow(sayso, await addressOf(server));
  } finally {
    server.kill();
    await ended;
  }
  console.log("The installed Sayso routed an action and showed it.");
} finally {
  rmSync(folder, { recursive: true, force: true });
}
