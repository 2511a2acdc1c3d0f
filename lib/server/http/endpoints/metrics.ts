import type { Endpoint } from "../endpoint";

export const metricsEndpoints: Endpoint[] = [];
