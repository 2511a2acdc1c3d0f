import { actionFilter, actionPage, summaryPage } from "@/lib/contract/action-list";
import {
  actionDetail,
  bulkDenial,
  bulkResult,
  editCheck,
  editToCheck,
  inboxCount,
  inboxFilter,
  inboxIds,
  presence,
} from "@/lib/contract/inbox";
import { listActions, listSummaries } from "@/lib/server/actions/list-actions";
import { checkEdit } from "@/lib/server/inbox/check-edit";
import { denyMany } from "@/lib/server/inbox/deny-many";
import { getDetail } from "@/lib/server/inbox/get-detail";
import { countInbox, listInbox } from "@/lib/server/inbox/list-inbox";
import { markPresence } from "@/lib/server/inbox/mark-presence";
import { endpoint } from "../endpoint";
import { streamChanges } from "../event-stream";

export const inboxEndpoints = [
  endpoint({
    method: "GET",
    path: "/api/v1/actions",
    summary: "List actions, newest first",
    access: "browse",
    query: actionFilter,
    reply: actionPage,
    handle: ({ app, actor, query }) => listActions(app, actor, query),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/action-summaries",
    summary: "List actions in brief, newest first",
    access: "browse",
    query: actionFilter,
    reply: summaryPage,
    handle: ({ app, actor, query }) => listSummaries(app, actor, query),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/actions/{id}/detail",
    summary: "Read an action with its task, history and events",
    access: "browse",
    reply: actionDetail,
    handle: ({ app, actor, params }) => getDetail(app, actor, params.id),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/actions/{id}/presence",
    summary: "Say that you are looking at an Ask",
    access: "review",
    reply: presence,
    handle: ({ app, actor, params }) => markPresence(app, actor, params.id),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/actions/{id}/check-edit",
    summary: "Check edited arguments against the tool's schema, without deciding",
    access: "review",
    body: editToCheck,
    reply: editCheck,
    handle: ({ app, actor, params, body }) => checkEdit(app, actor, params.id, body.args),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/inbox",
    summary: "List the ids of the Asks that wait, oldest first",
    access: "browse",
    query: inboxFilter,
    reply: inboxIds,
    handle: ({ app, actor, query }) => listInbox(app, actor, query),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/inbox/count",
    summary: "Count the Asks that wait",
    access: "browse",
    reply: inboxCount,
    handle: ({ app, actor }) => countInbox(app, actor),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/inbox/deny",
    summary: "Deny several Asks",
    access: "review",
    body: bulkDenial,
    reply: bulkResult,
    handle: ({ app, actor, body }) => denyMany(app, actor, body),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/events",
    summary: "Follow changes as server-sent events",
    access: "browse",
    reply: "text/event-stream",
    handle: ({ app, actor, request, response }) => streamChanges(app, actor, request, response),
  }),
];
