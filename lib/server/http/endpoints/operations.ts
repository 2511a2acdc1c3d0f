import { pipeline } from "node:stream/promises";
import { auditQuery, auditReport, backupReport, backupRequest } from "@/lib/contract/operations";
import { exportAudit } from "@/lib/server/audit/export-audit";
import { verifyAudit } from "@/lib/server/audit/verify-audit";
import { writeBackup } from "@/lib/server/backup/write-backup";
import { prometheusText } from "@/lib/server/telemetry";
import { endpoint } from "../endpoint";

export const operationEndpoints = [
  endpoint({
    method: "GET",
    path: "/api/v1/audit",
    summary: "Export the audit log as JSON Lines",
    access: "administer",
    reply: "application/x-ndjson",
    async handle({ app, actor, response }) {
      const lines = await exportAudit(app, actor);
      await pipeline(
        lines,
        response.writeHead(200, { "content-type": "application/x-ndjson", "cache-control": "no-store" }),
      );
    },
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/audit/verification",
    summary: "Check the audit log's hash chain",
    access: "administer",
    query: auditQuery,
    reply: auditReport,
    handle: ({ app, actor, query }) => verifyAudit(app, actor, query.hash),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/backups",
    summary: "Write a backup on the server's machine; for `sayso backup` only",
    access: "administer",
    body: backupRequest,
    reply: backupReport,
    handle: ({ app, actor, body }) => writeBackup(app, actor, body.path),
  }),
  endpoint({
    method: "GET",
    path: "/api/metrics",
    summary: "This server's Prometheus metrics",
    access: "measure",
    reply: "text/plain",
    async handle({ app, actor, response }) {
      const text = await prometheusText(app, actor);
      response.writeHead(200, { "content-type": "text/plain; version=0.0.4; charset=utf-8" }).end(text);
    },
  }),
];
