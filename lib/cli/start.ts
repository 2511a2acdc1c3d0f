#!/usr/bin/env node

/** The hook starts before every tool call, so it is one CommonJS bundle: the command's parser and chunks are slow to load. */
function answeredByHook(): boolean {
  try {
    // An import of it would load more of Node than the hook needs.
    const { createRequire } = process.getBuiltinModule("node:module");
    const hook: typeof import("./hook/answer") = createRequire(import.meta.url)("./hook.cjs");
    return hook.answerAtOnce(process.argv.slice(3));
  } catch {
    // The command takes over, and blocks on its own failures.
    return false;
  }
}

if (process.argv[2] !== "hook" || !answeredByHook()) await import("./main");

export {};
