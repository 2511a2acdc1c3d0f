import type { Endpoint } from "../endpoint";

export const notificationEndpoints: Endpoint[] = [];
