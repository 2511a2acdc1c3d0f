import type { Endpoint } from "../endpoint";

export const memoryEndpoints: Endpoint[] = [];
