import { user } from "@/lib/contract/people";
import { health, me, passwordChange, setupRequest } from "@/lib/contract/session";
import { checkHealth } from "@/lib/server/check-health";
import { changePassword } from "@/lib/server/people/change-password";
import { createFirstAdmin } from "@/lib/server/people/first-admin";
import { callerAddress } from "../caller-address";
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
  endpoint({
    method: "POST",
    path: "/api/v1/me/password",
    summary: "Change one's own password, which ends one's sessions",
    access: "browse",
    body: passwordChange,
    reply: me,
    handle: ({ app, actor, body, request }) => changePassword(app, actor, body, callerAddress(app.config, request)),
  }),
];
