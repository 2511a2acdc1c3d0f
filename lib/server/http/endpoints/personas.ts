import * as wire from "@/lib/contract/memory";
import { listConflicts } from "@/lib/server/memory/list-conflicts";
import { exportPersona, importPersona } from "@/lib/server/memory/persona-file";
import { changePersona, getPersona, listPersonas } from "@/lib/server/memory/personas";
import { previewRule, tryAction } from "@/lib/server/memory/try-action";
import { endpoint } from "../endpoint";

export const personaEndpoints = [
  endpoint({
    method: "GET",
    path: "/api/v1/personas",
    summary: "List personas",
    access: "administer",
    reply: wire.personaPage,
    handle: ({ app, actor }) => listPersonas(app, actor),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/personas/{persona}",
    summary: "Get a persona",
    access: "administer",
    reply: wire.persona,
    handle: ({ app, actor, params }) => getPersona(app, actor, params.persona),
  }),
  endpoint({
    method: "PATCH",
    path: "/api/v1/personas/{persona}",
    summary: "Create a persona, or change its preset",
    access: "administer",
    body: wire.personaChange,
    reply: wire.persona,
    handle: ({ app, actor, params, body }) => changePersona(app, actor, params.persona, body.preset),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/personas/{persona}/export",
    summary: "Export a persona's preset, rules and notes",
    access: "administer",
    reply: wire.personaFile,
    handle: ({ app, actor, params }) => exportPersona(app, actor, params.persona),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/personas/{persona}/import",
    summary: "Add an exported file to a persona",
    access: "administer",
    body: wire.personaFile,
    reply: wire.importResult,
    handle: ({ app, actor, params, body }) => importPersona(app, actor, params.persona, body),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/personas/{persona}/conflicts",
    summary: "List allow rules that a restriction or a denial contradicts",
    access: "administer",
    reply: wire.conflictPage,
    handle: ({ app, actor, params }) => listConflicts(app, actor, params.persona),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/personas/{persona}/try",
    summary: "Try an action against a persona, without submitting it",
    access: "administer",
    body: wire.trialRequest,
    reply: wire.trial,
    handle: ({ app, actor, params, body }) => tryAction(app, actor, params.persona, body),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/personas/{persona}/reach",
    summary: "Show a rule's reach on the history, without saving it",
    access: "administer",
    body: wire.ruleDraft,
    reply: wire.rulePreview,
    handle: ({ app, actor, params, body }) => previewRule(app, actor, params.persona, body),
  }),
];
