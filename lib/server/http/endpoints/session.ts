import { user } from "@/lib/contract/people";
import { health, me, setupRequest } from "@/lib/contract/session";
import { checkHealth } from "@/lib/server/check-health";
import { createFirstAdmin } from "@/lib/server/people/first-admin";
import { endpoint } from "../endpoint";

export const sessionEndpoints = [
  endpoint({
    method: "GET",
    path: "/api/health",
    summary: "200 once the database and the guard are ready",
    access: "anyone",
    reply: health,
    handle: ({ app }) => checkHealth(app),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/setup",
    summary: "Create the first admin, with the token of the one-time link",
    access: "anyone",
    body: setupRequest,
    reply: user,
    handle: ({ app, body }) => createFirstAdmin(app, body),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/me",
    summary: "Who this key or session is",
    access: "authenticated",
    reply: me,
    handle: async ({ actor: { id, name, role, services } }) => ({ id, name, role, services }),
  }),
];
