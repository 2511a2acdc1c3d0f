import type { Prisma, PrismaClient } from "./generated/client";

export type Db = PrismaClient;
/** Inside a transaction, use only this: on the embedded database the outer client would wait for ever. */
export type Tx = Prisma.TransactionClient;

/** Plain SQL on one connection, below Prisma. */
export interface Connection {
  /** Runs a script of several statements. */
  exec(script: string): Promise<unknown>;
  query<Row>(sql: string, values?: unknown[]): Promise<{ rows: Row[] }>;
}

/** The database's clock. Read it after taking a lock, since the wait may have passed a deadline. */
export async function databaseNow(tx: Tx): Promise<Date> {
  const [row] = await tx.$queryRaw<
    [{ ms: number }]
  >`SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)::float8 AS ms`;
  return new Date(row.ms);
}

/** Prisma's own queries fail with its code, and plain SQL with the database's. */
export function isUniqueViolation(error: unknown): boolean {
  const { code, meta } = (error ?? {}) as {
    code?: string;
    meta?: { driverAdapterError?: { cause?: { kind?: string } } };
  };
  return code === "P2002" || meta?.driverAdapterError?.cause?.kind === "UniqueConstraintViolation";
}
