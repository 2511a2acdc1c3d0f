import { z } from "zod";
import { storableText } from "./fields";

export const auditQuery = z.object({
  hash: z
    .string()
    .toLowerCase()
    .regex(/^[0-9a-f]{64}$/, "must be 64 hexadecimal digits")
    .optional(),
});

export const auditReport = z.object({
  intact: z.boolean(),
  problem: z.string().nullable(),
  events: z.int(),
  head: z.string(),
});
export type AuditReport = z.output<typeof auditReport>;

export const backupRequest = z.object({ path: storableText(4_096).min(1) });

export const backupReport = z.object({ rows: z.int() });
export type BackupReport = z.output<typeof backupReport>;
