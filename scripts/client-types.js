import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { CLIENT_ENTRIES } from "./client-package.js";

/** Writes the client's type declarations. @param {string} folder */
export function writeTypes(folder) {
  const compilerOptions = {
    noEmit: false,
    incremental: false,
    declaration: true,
    emitDeclarationOnly: true,
    noCheck: true,
    rootDir: resolve("."),
    outDir: resolve(folder),
  };
  const files = Object.values(CLIENT_ENTRIES).map((source) => resolve(source));
  // Inside the project, where the compiler finds its packages.
  mkdirSync("node_modules/.cache", { recursive: true });
  const project = mkdtempSync("node_modules/.cache/sayso-types-");
  const settings = { extends: resolve("tsconfig.json"), compilerOptions, files, include: [] };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify(settings));
  try {
    execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", project], { stdio: "inherit" });
  } finally {
    rmSync(project, { recursive: true });
  }

  // Other projects know no `@/`, and Node's resolution needs each file's ending.
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    if (!name.endsWith(".d.ts")) continue;
    const here = posix.dirname(name.replaceAll("\\", "/"));
    const text = readFileSync(join(folder, name), "utf8").replace(
      /(from |import\()"(@\/|\.)([^"]*)"/g,
      (_all, lead, start, rest) => `${lead}"${start === "." ? `.${rest}` : `./${posix.relative(here, rest)}`}.js"`,
    );
    writeFileSync(join(folder, name), text);
  }
}
