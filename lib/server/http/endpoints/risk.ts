import type { Endpoint } from "../endpoint";

export const riskEndpoints: Endpoint[] = [];
