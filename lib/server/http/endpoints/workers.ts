import type { Endpoint } from "../endpoint";

export const workerEndpoints: Endpoint[] = [];
