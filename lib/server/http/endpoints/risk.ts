import type { Endpoint } from "../endpoint";
import { budgetEndpoints } from "./budget";
import { reversibilityEndpoints } from "./reversibility";

export const riskEndpoints: Endpoint[] = [...reversibilityEndpoints, ...budgetEndpoints];
