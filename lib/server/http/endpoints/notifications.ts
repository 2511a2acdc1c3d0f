import {
  delivery,
  deliveryPage,
  deliveryQuery,
  destination,
  destinationChange,
  destinationList,
  newDestination,
  slackMember,
  slackMemberChange,
  slackMemberList,
} from "@/lib/contract/notifications";
import { readBody } from "@/lib/guard/transport";
import { changeDestination, createDestination, deleteDestination } from "@/lib/server/notifications/change-destination";
import { listDeliveries } from "@/lib/server/notifications/list-deliveries";
import { listDestinations, SLACK_CALLBACK_PATH } from "@/lib/server/notifications/list-destinations";
import { retryDelivery } from "@/lib/server/notifications/retry-delivery";
import { sendTest } from "@/lib/server/notifications/send-test";
import { linkSlackMember, listSlackMembers } from "@/lib/server/notifications/slack/members";
import { takeCallback } from "@/lib/server/notifications/slack/take-callback";
import { endpoint } from "../endpoint";

const CALLBACK_BYTES = 1024 * 1024;

export const notificationEndpoints = [
  endpoint({
    method: "GET",
    path: "/api/v1/destinations",
    summary: "List where reviewers are told of Asks, without credentials",
    access: "administer",
    reply: destinationList,
    handle: ({ app, actor }) => listDestinations(app, actor),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/destinations",
    summary: "Add a Slack channel, a mail address or a webhook",
    access: "administer",
    body: newDestination,
    reply: destination,
    handle: ({ app, actor, body }) => createDestination(app, actor, body),
  }),
  endpoint({
    method: "PATCH",
    path: "/api/v1/destinations/{id}",
    summary: "Change a destination, or switch it on or off",
    access: "administer",
    body: destinationChange,
    reply: destination,
    handle: ({ app, actor, params, body }) => changeDestination(app, actor, params.id, body),
  }),
  endpoint({
    method: "DELETE",
    path: "/api/v1/destinations/{id}",
    summary: "Delete a destination and its deliveries",
    access: "administer",
    reply: destination,
    handle: ({ app, actor, params }) => deleteDestination(app, actor, params.id),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/destinations/{id}/test",
    summary: "Send a test message, and say how it went",
    access: "administer",
    reply: delivery,
    handle: ({ app, actor, params }) => sendTest(app, actor, params.id),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/deliveries",
    summary: "List the messages of the last 30 days",
    access: "administer",
    query: deliveryQuery,
    reply: deliveryPage,
    handle: ({ app, actor, query }) => listDeliveries(app, actor, query),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/deliveries/{id}/retry",
    summary: "Queue a failed message again",
    access: "administer",
    reply: delivery,
    handle: ({ app, actor, params }) => retryDelivery(app, actor, params.id),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/slack/members",
    summary: "List reviewers with their Slack member IDs",
    access: "administer",
    reply: slackMemberList,
    handle: ({ app, actor }) => listSlackMembers(app, actor),
  }),
  endpoint({
    method: "PUT",
    path: "/api/v1/slack/members/{userId}",
    summary: "Link a person to a Slack member, or unlink them",
    access: "administer",
    body: slackMemberChange,
    reply: slackMember,
    handle: ({ app, actor, params, body }) => linkSlackMember(app, actor, params.userId, body.memberId),
  }),
  endpoint({
    method: "POST",
    path: SLACK_CALLBACK_PATH,
    summary: "Take a click from Slack, which signs it in place of a key",
    access: "anyone",
    reply: "text/plain",
    async handle({ app, request, response }) {
      await takeCallback(app, request.headers, await readBody(request, CALLBACK_BYTES));
      response.writeHead(200, { "content-type": "text/plain" }).end();
    },
  }),
];
