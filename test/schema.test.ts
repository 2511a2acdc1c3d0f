import { expect, test } from "vitest";
import { missingMigration } from "@/scripts/schema-diff";

test("the migrations build exactly the Prisma schema", async () => {
  expect(await missingMigration()).toBe("");
});
