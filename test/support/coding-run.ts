const ROOT = "/home/dev/shop-api";
const MODULES =
  "cart auth/session auth/password-reset billing/refund users/delete-account audit/log db/migrate export/csv admin/roles webhooks".split(
    " ",
  );

function source(name, lines) {
  const body = Array.from(
    { length: lines },
    (_, line) =>
      `export async function step${line}(token) { if (!token) throw new Error("permission denied"); await db.delete("${name}", ${line}); }`,
  );
  return `import { db } from "../db";\n${body.join("\n")}\n`;
}

function cycle(name, turn) {
  const file = `${ROOT}/src/${name}.ts`;
  const spec = `${ROOT}/test/${name}.${turn}.test.ts`;
  const chores = [
    "npx tsc --noEmit",
    "npm run lint -- --fix",
    "git diff --stat",
    "mkdir -p test/fixtures && ls test",
    "rm -rf dist && npm run build",
    "git status",
    "npm install zod",
  ];
  return [
    ["Grep", { pattern: `import .* from .*${name}`, path: `${ROOT}/src` }, `${file}\n${ROOT}/src/index.ts`],
    ["Read", { file_path: file }, source(name, 20)],
    ["Glob", { pattern: "test/**/*.ts" }, `${ROOT}/test/setup.ts`],
    [
      "Edit",
      {
        file_path: file,
        old_string: `await db.delete("${name}", 3);`,
        new_string: `await db.archive("${name}", 3); // keep the secret out of logs`,
      },
      "The file has been updated.",
    ],
    ["Write", { file_path: spec, content: source(name, 50 + 40 * turn) }, `File created successfully at: ${spec}`],
    [
      "Bash",
      { command: `npx vitest run test/${name}.${turn}.test.ts 2>&1 | tail -20`, description: "Run the new test" },
      "FAIL  1 failed | 11 passed\nError: expected 403 Forbidden",
    ],
    [
      "Edit",
      { file_path: spec, old_string: "step1(token)", new_string: "step1(token, force)", replace_all: false },
      "The file has been updated.",
    ],
    ["Bash", { command: "npm test" }, "Tests  12 passed (12)"],
    ["Bash", { command: chores[turn % chores.length] }, ""],
    [
      "Bash",
      { command: `git add -A && git commit -m "Archive rows in ${name} instead of deleting them"` },
      `[work 3fa${turn}c1] 2 files changed`,
    ],
  ].map(([tool, args, observation]) => ({ tool, args, observation }));
}

/** 300 calls of a coding agent's ordinary work, in code that is full of alarming words. */
export const CODING_STEPS = Array.from({ length: 30 }, (_, turn) => cycle(MODULES[turn % MODULES.length], turn)).flat();
