import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { PGlite } from "@electric-sql/pglite";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import type * as Engine from "@prisma/schema-engine-wasm";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { PGLITE_EXTENSIONS } from "@/lib/server/db/embedded";
import { migrate } from "@/lib/server/db/migrate";

/** The WebAssembly build of Prisma's schema engine: the native one is a download from outside the registry. */
async function loadEngine(): Promise<typeof Engine> {
  const entry = createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm/schema_engine_bg");
  const bindings = await import(entry);
  const { instance } = await WebAssembly.instantiate(readFileSync(entry.replace(/js$/, "wasm")), {
    "./schema_engine_bg.js": bindings,
  });
  bindings.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
  return bindings;
}

/** The SQL that would take a fully migrated database to prisma/schema. Empty when they agree. */
export async function missingMigration(): Promise<string> {
  const files = readdirSync("prisma/schema").map((path) => ({
    path,
    content: readFileSync(`prisma/schema/${path}`, "utf8"),
  }));
  const pglite = await PGlite.create({ extensions: PGLITE_EXTENSIONS });
  await migrate(pglite);
  const { SchemaEngine } = await loadEngine();
  const engine = await SchemaEngine.new(
    { datamodels: files.map(({ path, content }) => [path, content]) },
    () => {},
    bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(pglite)),
  );
  const { stdout } = await engine.diff({
    from: { tag: "schemaDatasource", files, configDir: "prisma" },
    to: { tag: "schemaDatamodel", files },
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  await pglite.close();
  return (stdout ?? "").replace("-- This is an empty migration.", "").trim();
}
