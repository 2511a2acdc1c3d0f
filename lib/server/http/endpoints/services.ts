import {
  overviewList,
  rollBackRequest,
  service,
  serviceChange,
  serviceList,
  versionPage,
  versionQuery,
} from "@/lib/contract/services";
import { tuning, whatIf, whatIfQuery } from "@/lib/contract/tuning";
import { changeService } from "@/lib/server/services/change-service";
import { getService } from "@/lib/server/services/get-service";
import { getTuning } from "@/lib/server/services/get-tuning";
import { getWhatIf } from "@/lib/server/services/get-what-if";
import { listOverviews } from "@/lib/server/services/list-overviews";
import { listServices } from "@/lib/server/services/list-services";
import { listVersions } from "@/lib/server/services/list-versions";
import { rollBackService } from "@/lib/server/services/roll-back-service";
import { endpoint } from "../endpoint";
import { spotCheckEndpoints } from "./spot-checks";

export const serviceEndpoints = [
  endpoint({
    method: "GET",
    path: "/api/v1/services",
    summary: "List services with their settings",
    access: "browse",
    reply: serviceList,
    handle: ({ app, actor }) => listServices(app, actor),
  }),
  endpoint({
    method: "PATCH",
    path: "/api/v1/services/{service}",
    summary: "Create a service, or change its settings",
    access: "administer",
    body: serviceChange,
    reply: service,
    handle: ({ app, actor, params, body }) => changeService(app, actor, params.service, body),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/services/{service}",
    summary: "Get a service's settings",
    access: "browse",
    reply: service,
    handle: ({ app, actor, params }) => getService(app, actor, params.service),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/service-overviews",
    summary: "List services with their last week and any warning of misses",
    access: "administer",
    reply: overviewList,
    handle: ({ app, actor }) => listOverviews(app, actor),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/services/{service}/tuning",
    summary: "Get the evidence for choosing τ: recent scores, the what-if at each τ, and the certified τ",
    access: "administer",
    reply: tuning,
    handle: ({ app, actor, params }) => getTuning(app, actor, params.service),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/services/{service}/what-if",
    summary: "Route recent actions again at one τ, and list those that would flip",
    access: "administer",
    query: whatIfQuery,
    reply: whatIf,
    handle: ({ app, actor, params, query }) => getWhatIf(app, actor, params.service, query),
  }),
  endpoint({
    method: "GET",
    path: "/api/v1/services/{service}/versions",
    summary: "List the versions of a service's settings",
    access: "administer",
    query: versionQuery,
    reply: versionPage,
    handle: ({ app, actor, params, query }) => listVersions(app, actor, params.service, query.cursor),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/services/{service}/roll-back",
    summary: "Restore an earlier version's settings and ontology, but not its mode",
    access: "administer",
    body: rollBackRequest,
    reply: service,
    handle: ({ app, actor, params, body }) => rollBackService(app, actor, params.service, body),
  }),
  ...spotCheckEndpoints,
];
