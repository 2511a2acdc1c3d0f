import type { Coverage } from "@/lib/domain/metrics/coverage";
import type { Db, Tx } from "../db/client";
import type { Prisma } from "../db/generated/client";
import { readCoverage } from "./roll-up";
import { steerPlanner } from "./sql";

/** What the reads of one snapshot share. */
export interface Reading {
  tx: Tx;
  scope: Prisma.Sql;
  coverage: Coverage;
  now: number;
}

/** One snapshot for the coverage and the reads that trust it, or an Ask decided between them would not count. */
export function withReading<Result>(
  db: Db,
  shared: Pick<Reading, "scope" | "now">,
  read: (reading: Reading) => Promise<Result>,
): Promise<Result> {
  return db.$transaction(
    async (tx) => {
      await steerPlanner(tx);
      return read({ tx, coverage: await readCoverage(tx), ...shared });
    },
    { isolationLevel: "RepeatableRead" },
  );
}
