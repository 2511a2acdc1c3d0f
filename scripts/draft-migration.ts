// Usage: npm run migration -- NAME. Writes what prisma/schema has and the migrations lack.
import { mkdirSync, writeFileSync } from "node:fs";
import { missingMigration } from "./schema-diff";

const name = process.argv[2];
if (!name || !/^[a-z_]+$/.test(name))
  throw new Error("Name the migration in lower case, such as: npm run migration -- spot_checks");
const script = await missingMigration();
if (!script) throw new Error("The migrations already match the schema.");
const folder = `prisma/migrations/${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}_${name}`;
mkdirSync(folder);
writeFileSync(`${folder}/migration.sql`, `${script}\n`);
console.log(`${folder}/migration.sql\n\n${script}`);
