import { account, budgetUse, findingReply, findingRequest, limitProposal, topUpRequest } from "@/lib/contract/budget";
import { run, runFilter, runPage, timelineQuery } from "@/lib/contract/runs";
import { explainBudget } from "@/lib/server/budget/explain-budget";
import { proposeServiceLimits } from "@/lib/server/budget/propose-limits";
import { recordFinding } from "@/lib/server/budget/record-finding";
import { topUpAccount } from "@/lib/server/budget/top-up";
import { getRun } from "@/lib/server/runs/get-run";
import { listRuns } from "@/lib/server/runs/list-runs";
import { endpoint } from "../endpoint";

export const budgetEndpoints = [
  endpoint({
    method: "GET",
    path: "/api/v1/runs",
    summary: "List runs, newest first",
    access: "browse",
    query: runFilter,
    reply: runPage,
    handle: ({ app, actor, query }) => listRuns(app, actor, query),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/runs/{id}",
    summary: "Get a run with its budgets and timeline",
    access: "browse",
    query: timelineQuery,
    reply: run,
    handle: ({ app, actor, params, query }) => getRun(app, actor, params.id, query),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/actions/{id}/budget",
    summary: "Show an action's budget and what used it up",
    access: "browse",
    reply: budgetUse,
    handle: ({ app, actor, params }) => explainBudget(app, actor, params.id),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/findings",
    summary: "Confirm executed actions, which frees their charge, or find them wrong",
    access: "review",
    body: findingRequest,
    reply: findingReply,
    handle: ({ app, actor, body }) => recordFinding(app, actor, body),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/budgets/{id}/top-up",
    summary: "Raise a run's limit, or its agent's daily limit for 24 hours",
    access: "review",
    body: topUpRequest,
    reply: account,
    handle: ({ app, actor, params, body }) => topUpAccount(app, actor, params.id, body),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/services/{service}/proposed-limits",
    summary: "Propose budget limits from the service's own runs",
    access: "administer",
    reply: limitProposal,
    handle: ({ app, actor, params }) => proposeServiceLimits(app, actor, params.service),
  }),
];
