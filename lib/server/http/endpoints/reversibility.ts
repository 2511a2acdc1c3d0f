import { z } from "zod";
import { action } from "@/lib/contract/actions";
import {
  draftList,
  draftRequest,
  ontologyChange,
  packChoice,
  packList,
  seenTools,
  storedOntology,
} from "@/lib/contract/ontology";
import { assessment, consentRequest, undoList, undoPlanRequest } from "@/lib/contract/reversibility";
import { draftFromDocument, listSeenTools } from "@/lib/server/reversibility/draft-annotations";
import { giveConsent } from "@/lib/server/reversibility/give-consent";
import { undoOfAction, undoOfRun } from "@/lib/server/reversibility/list-undos";
import { applyPack, listPacks } from "@/lib/server/reversibility/packs";
import { planUndo } from "@/lib/server/reversibility/plan-undo";
import { getOntology, saveOntology } from "@/lib/server/reversibility/stored-ontology";
import { endpoint } from "../endpoint";

export const reversibilityEndpoints = [
  endpoint({
    method: "POST",
    path: "/api/v1/services/{service}/undo-plan",
    summary: "Assess the reversibility of a batch without submitting it",
    access: "planUndo",
    body: undoPlanRequest,
    reply: assessment,
    handle: ({ app, actor, params, body }) => planUndo(app, actor, params.service, body),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/actions/{id}/undo",
    summary: "Get the calls that undo an executed action",
    access: "planUndo",
    reply: undoList,
    handle: ({ app, actor, params }) => undoOfAction(app, actor, params.id),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/runs/{id}/undo",
    summary: "Get the calls that undo a run's writes, newest first",
    access: "planUndo",
    reply: undoList,
    handle: ({ app, actor, params }) => undoOfRun(app, actor, params.id),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/actions/{id}/consent",
    summary: "Pass on the end user's reply to an Ask that only reversibility caused",
    access: "submit",
    body: consentRequest,
    reply: action.extend({ consent: z.enum(["yes", "no", "unclear"]) }),
    handle: ({ app, actor, params, body }) => giveConsent(app, actor, params.id, body),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/services/{service}/ontology",
    summary: "Get a service's ontology",
    access: "browse",
    reply: storedOntology,
    handle: ({ app, actor, params }) => getOntology(app, actor, params.service),
  }),
  endpoint({
    method: "PUT",
    path: "/api/v1/services/{service}/ontology",
    summary: "Replace a service's ontology",
    access: "administer",
    body: ontologyChange,
    reply: storedOntology,
    handle: ({ app, actor, params, body }) => saveOntology(app, actor, params.service, body),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/services/{service}/tools",
    summary: "List the tools seen on a service, with a draft annotation each",
    access: "administer",
    reply: seenTools,
    handle: ({ app, actor, params }) => listSeenTools(app, actor, params.service),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/ontology-drafts",
    summary: "Draft annotations from an MCP tool list or an OpenAPI file",
    access: "administer",
    body: draftRequest,
    reply: draftList,
    handle: ({ actor, body }) => draftFromDocument(actor, body.document),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/packs",
    summary: "List the ready ontology packs",
    access: "browse",
    reply: packList,
    handle: ({ actor }) => listPacks(actor),
  }),
  endpoint({
    method: "PUT",
    path: "/api/v1/services/{service}/pack",
    summary: "Apply a pack's ontology, policy and limits",
    access: "administer",
    body: packChoice,
    reply: storedOntology,
    handle: ({ app, actor, params, body }) => applyPack(app, actor, params.service, body),
  }),
];
