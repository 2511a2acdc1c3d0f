import type { Endpoint } from "../endpoint";
import { openApiEndpoint } from "../openapi";
import { actionEndpoints } from "./actions";
import { inboxEndpoints } from "./inbox";
import { memoryEndpoints } from "./memory";
import { metricsEndpoints } from "./metrics";
import { modelEndpoints } from "./models";
import { notificationEndpoints } from "./notifications";
import { operationEndpoints } from "./operations";
import { peopleEndpoints } from "./people";
import { riskEndpoints } from "./risk";
import { serviceEndpoints } from "./services";
import { sessionEndpoints } from "./session";
import { workerEndpoints } from "./workers";

/** The whole HTTP API. */
export const ENDPOINTS: Endpoint[] = [
  ...actionEndpoints,
  ...inboxEndpoints,
  ...memoryEndpoints,
  ...riskEndpoints,
  ...serviceEndpoints,
  ...metricsEndpoints,
  ...modelEndpoints,
  ...workerEndpoints,
  ...notificationEndpoints,
  ...operationEndpoints,
  ...peopleEndpoints,
  ...sessionEndpoints,
  openApiEndpoint(() => ENDPOINTS),
];
