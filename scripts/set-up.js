// Installs and builds whatever is missing or stale. It must run before any dependency is installed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const STAMPS = "node_modules/.cache/sayso";
const SOURCES = [
  "app",
  "components",
  "lib",
  "prisma",
  "scripts",
  "package-lock.json",
  "package.json",
  "next.config.js",
  "tsconfig.json",
];

/** @param {string} path @returns {string[]} */
function filesUnder(path) {
  if (/generated$|\.test\.ts$/.test(path)) return [];
  return statSync(path).isDirectory()
    ? readdirSync(path)
        .sort()
        .flatMap((name) => filesUnder(join(path, name)))
    : [path];
}

/** @param {string[]} paths @returns {string} */
function digestOf(paths) {
  const hash = createHash("sha256");
  for (const file of paths.flatMap(filesUnder)) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

const STEPS = {
  install: { inputs: ["package-lock.json"], outputs: ["node_modules/.package-lock.json"] },
  build: { inputs: SOURCES, outputs: ["dist/sayso.js", ".next/BUILD_ID", "lib/server/db/generated"] },
};

/** @param {keyof typeof STEPS} step */
export function stamp(step) {
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(join(STAMPS, step), digestOf(STEPS[step].inputs));
}

/** @param {keyof typeof STEPS} step @returns {boolean} */
function isFresh(step) {
  const { inputs, outputs } = STEPS[step];
  const path = join(STAMPS, step);
  return [path, ...outputs].every((output) => existsSync(output)) && readFileSync(path, "utf8") === digestOf(inputs);
}

/** Runs a command, and ends this process if it fails. @param {string} command */
export function run(command) {
  const { status } = spawnSync(command, {
    shell: true,
    stdio: "inherit",
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
  });
  if (status === 0) return;
  console.error(`\n\`${command}\` failed; the cause is above.`);
  process.exit(status ?? 1);
}

export function setUp() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`Sayso needs Node.js 20.19 or later, and this is ${process.versions.node}.`);
    process.exit(1);
  }
  if (!isFresh("install")) {
    console.error("Installing dependencies…");
    // No dependency needs its install script, and two of them would download what Sayso does not use.
    run("npm install --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error");
    stamp("install");
  }
  if (!isFresh("build")) {
    console.error("Building Sayso, which takes a minute or two…");
    run("npm run --silent build");
  }
}
