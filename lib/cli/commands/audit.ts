import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import { validate } from "@/lib/contract/errors";
import { type AuditReport, auditQuery } from "@/lib/contract/operations";
import { OWNER } from "@/lib/server/actor";
import { exportAudit } from "@/lib/server/audit/export-audit";
import { verifyAudit } from "@/lib/server/audit/verify-audit";
import { asOwner, requireData } from "../as-owner";

async function verify(options: { hash?: string }): Promise<void> {
  requireData();
  const { hash } = validate(auditQuery, options);
  const report = await asOwner(
    (store) => verifyAudit(store, OWNER, hash),
    async (request) => (await request(`/api/v1/audit/verification?hash=${hash ?? ""}`)).json() as Promise<AuditReport>,
  );
  if (!report.intact) throw new Error(`The audit log is broken. ${report.problem}`);
  console.log(`The audit log is intact: ${report.events} events, ending in ${report.head}`);
}

function print(lines: AsyncIterable<string | Uint8Array>): Promise<void> {
  return pipeline(lines, process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
    // The reader has had enough, as `head` does.
    if (error.code !== "EPIPE") throw error;
  });
}

async function exportAll(): Promise<void> {
  requireData();
  await asOwner(
    async (store) => print(await exportAudit(store, OWNER)),
    async (request) => print((await request("/api/v1/audit")).body as AsyncIterable<Uint8Array>),
  );
}

export function register(program: Command): void {
  const audit = program.command("audit").description("check or export the audit log");
  audit
    .command("verify")
    .description("recompute the hash chain")
    .option("--hash <hash>", "an earlier result's hash, which must still be in the chain")
    .action(verify);
  audit.command("export").description("print the log as JSON Lines").action(exportAll);
}
