import type { Endpoint } from "../endpoint";

export const modelEndpoints: Endpoint[] = [];
