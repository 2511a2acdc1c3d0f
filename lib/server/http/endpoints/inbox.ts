import { actionFilter, actionPage } from "@/lib/contract/action-list";
import { listActions } from "@/lib/server/actions/list-actions";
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
    path: "/api/v1/events",
    summary: "Follow changes as server-sent events",
    access: "browse",
    reply: "text/event-stream",
    handle: ({ app, actor, request, response }) => streamChanges(app, actor, request, response),
  }),
];
