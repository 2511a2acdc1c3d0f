import { spotCheckFilter, spotCheckLabel, spotCheckQueue } from "@/lib/contract/spot-checks";
import { labelSpotCheck } from "@/lib/server/spot-checks/label-spot-check";
import { listSpotChecks } from "@/lib/server/spot-checks/list-spot-checks";
import { endpoint } from "../endpoint";

export const spotCheckEndpoints = [
  endpoint({
    method: "GET",
    path: "/api/v1/spot-checks",
    summary: "List drawn actions that wait for a label, without their scores, route or decision",
    access: "review",
    query: spotCheckFilter,
    reply: spotCheckQueue,
    handle: ({ app, actor, query }) => listSpotChecks(app, actor, query),
  }),
  endpoint({
    method: "PUT",
    path: "/api/v1/spot-checks/{id}",
    summary: "Label a drawn action, or correct your own label",
    access: "review",
    body: spotCheckLabel,
    reply: spotCheckLabel,
    handle: ({ app, actor, params, body }) => labelSpotCheck(app, actor, params.id, body),
  }),
];
