import { activation, decisionPage, decisionQuery, newSiteModel, siteModelList } from "@/lib/contract/models";
import { activateModel } from "@/lib/server/models/activate-model";
import { addModel } from "@/lib/server/models/add-model";
import { listDecisions } from "@/lib/server/models/list-decisions";
import { listModels } from "@/lib/server/models/list-models";
import { endpoint } from "../endpoint";

export const modelEndpoints = [
  endpoint({
    method: "GET",
    path: "/api/v1/models",
    summary: "List the models fitted to this install's decisions",
    access: "administer",
    reply: siteModelList,
    handle: async ({ app, actor }) => ({
      items: await listModels(app, actor),
      // A fitted model is named after the shipped one: `base+id`.
      shipped: app.guard.profile().model?.split("+")[0] ?? null,
    }),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/models",
    summary: "Store fitted heads, as `sayso train` does",
    access: "administer",
    body: newSiteModel,
    reply: newSiteModel.pick({ id: true }),
    handle: ({ app, actor, body }) => addModel(app, actor, body),
  }),
  endpoint({
    method: "PUT",
    path: "/api/v1/models/active",
    summary: "Activate a fitted model, or roll back to the shipped one",
    access: "administer",
    body: activation,
    reply: activation,
    handle: ({ app, actor, body }) => activateModel(app, actor, body.id),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/models/decisions",
    summary: "List people's decisions as labelled rows",
    access: "administer",
    query: decisionQuery,
    reply: decisionPage,
    handle: ({ app, actor, query }) => listDecisions(app, actor, query.cursor),
  }),
];
