import { summaryPage } from "@/lib/contract/action-list";
import { countedQuery, metrics, metricsQuery } from "@/lib/contract/metrics";
import { exportMetrics } from "@/lib/server/metrics/export-metrics";
import { getMetrics } from "@/lib/server/metrics/get-metrics";
import { listCounted } from "@/lib/server/metrics/list-counted";
import { endpoint } from "../endpoint";

export const metricsEndpoints = [
  endpoint({
    method: "GET",
    path: "/api/v1/metrics",
    summary: "What Asks cost and what was missed, over a period or all time",
    access: "measure",
    query: metricsQuery,
    reply: metrics,
    handle: ({ app, actor, query }) => getMetrics(app, actor, query),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/metrics/actions",
    summary: "List the actions behind one of the metrics' counts",
    access: "measure",
    query: countedQuery,
    reply: summaryPage,
    handle: ({ app, actor, query }) => listCounted(app, actor, query),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/metrics/export",
    summary: "The metrics as CSV",
    access: "measure",
    query: metricsQuery,
    reply: "text/csv",
    async handle({ app, actor, query, response }) {
      const csv = await exportMetrics(app, actor, query);
      response
        .writeHead(200, {
          "content-type": "text/csv; charset=utf-8",
          "content-disposition": 'attachment; filename="sayso-metrics.csv"',
          "cache-control": "no-store",
        })
        .end(csv);
    },
  }),
];
