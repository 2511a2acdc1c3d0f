import { workerList } from "@/lib/contract/worker";
import { listWorkers } from "@/lib/server/workers/list-workers";
import { type Endpoint, endpoint } from "../endpoint";

export const workerEndpoints: Endpoint[] = [
  endpoint({
    method: "GET",
    path: "/api/v1/workers",
    summary: "List the guard's workers, with their models, devices, queues and latency",
    access: "administer",
    reply: workerList,
    handle: async ({ app, actor }) => ({ items: await listWorkers(app, actor) }),
  }),
];
