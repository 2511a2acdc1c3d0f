import type { ServerResponse } from "node:http";
import { z } from "zod";
import {
  action,
  decisionRequest,
  outcomeReport,
  recordedOutcome,
  redemption,
  reopening,
  submission,
  waitQuery,
} from "@/lib/contract/actions";
import { validate } from "@/lib/contract/errors";
import { storableText } from "@/lib/contract/fields";
import { cancelAction } from "@/lib/server/actions/cancel-action";
import { decideAction } from "@/lib/server/actions/decide-action";
import { getOutcome, getSubmission, waitForAction } from "@/lib/server/actions/get-action";
import { redeemAction } from "@/lib/server/actions/redeem-action";
import { reopenAction } from "@/lib/server/actions/reopen-action";
import { reportOutcome } from "@/lib/server/actions/report-outcome";
import { submitAction } from "@/lib/server/actions/submit-action";
import { endpoint } from "../endpoint";

const idempotencyKey = storableText(500).min(1).optional();

function callerLeft(response: ServerResponse): AbortSignal {
  const controller = new AbortController();
  response.once("close", () => controller.abort(null));
  return controller.signal;
}

export const actionEndpoints = [
  endpoint({
    method: "POST",
    path: "/api/v1/actions",
    summary: "Submit a tool call, and get its route",
    access: "submit",
    headers: z.object({ "Idempotency-Key": idempotencyKey }),
    body: submission,
    reply: action,
    handle: ({ app, actor, body, request }) =>
      submitAction(app, actor, body, validate(idempotencyKey, request.headers["idempotency-key"], "Idempotency-Key")),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/actions/{id}",
    summary: "Read an action, or wait until it is no longer pending",
    access: "readAction",
    query: waitQuery,
    reply: action,
    handle: ({ app, actor, params, query, response }) =>
      waitForAction(app, actor, params.id, query.wait, callerLeft(response)),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/actions/{id}/decision",
    summary: "Approve, edit, deny or answer an Ask",
    access: "review",
    body: decisionRequest,
    reply: action,
    handle: ({ app, actor, params, body }) => decideAction(app, actor, params.id, body),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/actions/{id}/redeem",
    summary: "Use an action's grant, just before running it",
    access: "submit",
    body: redemption,
    reply: action,
    handle: ({ app, actor, params, body }) => redeemAction(app, actor, params.id, body.attempt),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/actions/{id}/outcome",
    summary: "Report what the tool returned",
    access: "submit",
    body: outcomeReport,
    reply: action,
    handle: ({ app, actor, params, body }) => reportOutcome(app, actor, params.id, body),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/actions/{id}/cancel",
    summary: "Withdraw an action that was not redeemed",
    access: "cancel",
    reply: action,
    handle: ({ app, actor, params }) => cancelAction(app, actor, params.id),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/actions/{id}/reopen",
    summary: "Make a new Ask of a wrongly refused action",
    access: "administer",
    body: reopening,
    reply: action,
    handle: ({ app, actor, params, body }) => reopenAction(app, actor, params.id, body.reason),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/actions/{id}/outcome",
    summary: "Read back what the tool returned, after a resume",
    access: "submit",
    reply: recordedOutcome,
    handle: ({ app, actor, params }) => getOutcome(app, actor, params.id),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/submissions/{key}",
    summary: "Find one's own action by its idempotency key",
    access: "submit",
    reply: action,
    handle: ({ app, actor, params }) => getSubmission(app, actor, params.key),
  }),
];
