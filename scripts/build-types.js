// Writes the client's type declarations into dist/types.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { CLIENT_ENTRIES } from "./client-package.js";
import { run } from "./set-up.js";

const FOLDER = "dist/types";
const compilerOptions = {
  noEmit: false,
  incremental: false,
  declaration: true,
  emitDeclarationOnly: true,
  noCheck: true,
  rootDir: "..",
  outDir: "types",
};
const files = Object.values(CLIENT_ENTRIES).map((source) => `../${source}`);
writeFileSync(
  "dist/tsconfig.json",
  JSON.stringify({ extends: "../tsconfig.json", compilerOptions, files, include: [] }),
);
run("tsc -p dist");

// Other projects know no `@/`, and Node's resolution needs each file's ending.
for (const name of readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).filter((each) =>
  each.endsWith(".d.ts"),
)) {
  const path = `${FOLDER}/${name.replaceAll("\\", "/")}`;
  const text = readFileSync(path, "utf8").replace(/(from |import\()"(@\/|\.)([^"]*)"/g, (_all, lead, start, rest) => {
    return `${lead}"${start === "." ? `.${rest}` : `./${posix.relative(posix.dirname(path), `${FOLDER}/${rest}`)}`}.js"`;
  });
  writeFileSync(path, text);
}
