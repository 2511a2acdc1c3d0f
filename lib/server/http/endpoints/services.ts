import { service, serviceChange, serviceList } from "@/lib/contract/services";
import { changeService } from "@/lib/server/services/change-service";
import { listServices } from "@/lib/server/services/list-services";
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
  ...spotCheckEndpoints,
];
