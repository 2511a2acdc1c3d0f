import * as wire from "@/lib/contract/memory";
import { actionMemory } from "@/lib/server/memory/action-memory";
import { addMemory } from "@/lib/server/memory/add-memory";
import { changeMemory } from "@/lib/server/memory/change-memory";
import { listMemory } from "@/lib/server/memory/list-memory";
import { offerScopes } from "@/lib/server/memory/offer-scopes";
import { revokeMemory, withdrawDenial } from "@/lib/server/memory/revoke-memory";
import { acceptSuggestion, dismissSuggestion, listSuggestions } from "@/lib/server/memory/suggestions";
import { getMemory } from "@/lib/server/memory/view-item";
import { endpoint } from "../endpoint";
import { personaEndpoints } from "./personas";

export const memoryEndpoints = [
  ...personaEndpoints,
  endpoint({
    method: "GET",
    path: "/api/v1/personas/{persona}/memory",
    summary: "List a persona's rules, notes and precedents",
    access: "administer",
    query: wire.memoryFilter,
    reply: wire.memoryPage,
    handle: ({ app, actor, params, query }) => listMemory(app, actor, params.persona, query),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/personas/{persona}/memory",
    summary: "Add a rule or a note",
    access: "administer",
    body: wire.memoryDraft,
    reply: wire.memoryRecord,
    handle: ({ app, actor, params, body }) => addMemory(app, actor, params.persona, body),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/personas/{persona}/memory/{id}",
    summary: "Get a memory item, with what it allowed",
    access: "administer",
    reply: wire.memoryRecord,
    handle: ({ app, actor, params }) => getMemory(app, actor, params.persona, params.id),
  }),
  endpoint({
    method: "PATCH",
    path: "/api/v1/personas/{persona}/memory/{id}",
    summary: "Edit or expire a memory item",
    access: "administer",
    body: wire.memoryChange,
    reply: wire.memoryRecord,
    handle: ({ app, actor, params, body }) => changeMemory(app, actor, params.persona, params.id, body),
  }),
  endpoint({
    method: "DELETE",
    path: "/api/v1/personas/{persona}/memory/{id}",
    summary: "Revoke a memory item",
    access: "administer",
    reply: wire.memoryRecord,
    handle: ({ app, actor, params }) => revokeMemory(app, actor, params.persona, params.id),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/actions/{id}/memory",
    summary: "The memory that applied to an action, near misses and similar decisions",
    access: "browse",
    reply: wire.actionMemory,
    handle: ({ app, actor, params }) => actionMemory(app, actor, params.id),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/actions/{id}/scopes",
    summary: "List the scopes with which a decision can be remembered",
    access: "review",
    body: wire.scopeRequest,
    reply: wire.scopePage,
    handle: ({ app, actor, params, body }) => offerScopes(app, actor, params.id, body),
  }),
  endpoint({
    method: "DELETE",
    path: "/api/v1/actions/{id}/denial",
    summary: "Withdraw a denial from memory",
    access: "review",
    reply: wire.memoryRecord,
    handle: ({ app, actor, params }) => withdrawDenial(app, actor, params.id),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/suggestions",
    summary: "List the rules that repeated approvals point to",
    access: "browse",
    query: wire.suggestionFilter,
    reply: wire.suggestionPage,
    handle: ({ app, actor, query }) => listSuggestions(app, actor, query),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/suggestions/accept",
    summary: "Save a suggestion as a rule",
    access: "review",
    body: wire.suggestionKey,
    reply: wire.memoryRecord,
    handle: ({ app, actor, body }) => acceptSuggestion(app, actor, body),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/suggestions/dismiss",
    summary: "Dismiss a suggestion until further approvals bring it back",
    access: "review",
    body: wire.suggestionKey,
    reply: wire.suggestion,
    handle: ({ app, actor, body }) => dismissSuggestion(app, actor, body),
  }),
];
