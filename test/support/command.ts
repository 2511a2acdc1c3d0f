import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";

const SAYSO = resolve("dist/sayso.js");

/** Starts the built `sayso` command. A developer's own settings never reach it. */
export function spawnSayso(args, env = {}) {
  const outside = Object.entries(process.env).filter(
    ([name]) => !/^(SAYSO_(?!MODEL_)|DATABASE_URL|NODE_ENV)/.test(name),
  );
  const child = spawn(process.execPath, [SAYSO, ...args], { env: { ...Object.fromEntries(outside), ...env } });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"])
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));
  /** The first match of a pattern in what it prints. */
  const printed = (pattern) =>
    new Promise((found, fail) => {
      const look = () => {
        const match = pattern.exec(output.stdout + output.stderr);
        if (match) found(match);
      };
      look();
      child.stdout.on("data", look);
      child.stderr.on("data", look);
      ended.then(() => fail(new Error(`sayso ended before printing ${pattern}:\n${output.stderr}`)));
    });
  const stop = (signal = "SIGTERM") => {
    child.kill(signal);
    return ended;
  };
  return { child, output, ended, printed, stop };
}

/** Runs a command to its end, and gives `{code, stdout, stderr}`. */
export function runSayso(args, { env = {}, input = "" } = {}) {
  const { child, ended } = spawnSayso(args, env);
  child.stdin.on("error", () => {}).end(input);
  return ended;
}

/** `sayso serve` as its own process, once it is up. */
export async function serve(env, args = ["--port", "0", "--no-console"]) {
  const running = spawnSayso(["serve", ...args], env);
  const [, url] = await running.printed(/running at (\S+)\s/);
  return { ...running, url };
}
