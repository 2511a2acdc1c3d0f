import type { Action, Submission } from "@/lib/contract/actions";
import { SaysoError } from "@/lib/contract/errors";
import { windowOf } from "@/lib/domain/history-window";
import { canonicalJson } from "@/lib/domain/json";
import { type Actor, authorize } from "../actor";
import type { App } from "../app";
import { isUniqueViolation } from "../db/client";
import { derivedId, newId, sha256 } from "../digest";
import { memoryForGuard } from "../memory/memory-for-guard";
import { stateBefore } from "../reversibility/assess-action";
import { recordedHistory } from "../runs/recorded-history";
import { countRoute } from "../telemetry";
import { announce } from "./change-status";
import { followWords } from "./follow-words";
import { askGuard } from "./gather-facts";
import { getAction } from "./get-action";
import { loadStanding } from "./load-standing";
import { redeemAction } from "./redeem-action";
import { routeSubmission, type ScoredSubmission } from "./route-submission";
import { viewAction } from "./view-action";

type Idempotency = NonNullable<ScoredSubmission["idempotency"]>;

/** The attempt is left out: a retry from another process is the same request, by another attempt. */
function requestDigest({ attempt: _, ...request }: Submission): string {
  return sha256(canonicalJson(JSON.parse(JSON.stringify(request))));
}

async function earlierAction(
  app: App,
  actor: Actor,
  { idempotencyKey, requestDigest }: Idempotency,
  attempt?: string,
): Promise<Action | null> {
  const [earlier] = await app.db.$queryRaw<{ id: string; requestDigest: string; status: string }[]>`-- prepared
    SELECT id, "requestDigest", status FROM "Action"
    WHERE "agentId" = ${actor.id} AND "idempotencyKey" = ${idempotencyKey}`;
  if (!earlier) return null;
  if (earlier.requestDigest !== requestDigest) {
    throw new SaysoError("conflict", "Idempotency-Key: this key was already used with another body.", {
      id: earlier.id,
    });
  }
  if (attempt === undefined || earlier.status !== "cleared") return getAction(app, actor, earlier.id);
  return redeemAction(app, actor, earlier.id, attempt).catch((error: unknown) => {
    if (error instanceof SaysoError && error.code === "conflict") return getAction(app, actor, earlier.id);
    throw error;
  });
}

async function score(app: App, actor: Actor, body: Submission, persona: string): Promise<ScoredSubmission> {
  const id = newId("act");
  const name = body.run ?? id;
  const run = { id: derivedId("run", actor.id, name), agentId: actor.id, name };
  const { task = "", action } = body;
  const standing = await loadStanding(app.db, { service: body.service, persona, runId: run.id });
  const { service, runState } = standing;
  const memory = memoryForGuard(standing.persona, body.service, action);
  const recorded = body.run && !body.history ? await recordedHistory(app.db, run.id, action) : undefined;
  const sent = body.history && windowOf(body.history, action);
  const snapshot = { service: body.service, task, memory, history: sent ?? recorded?.steps ?? [], action };
  const state = stateBefore(service, snapshot, body.state ?? {});
  const context = {
    task,
    memory,
    state,
    description: action.description,
    schema: action.schema,
    history: sent,
    historyIds: recorded?.actionIds,
  };
  return { id, body, persona, run, snapshot, context, result: await askGuard(app, service, snapshot, runState) };
}

export async function submitAction(app: App, actor: Actor, body: Submission, idempotencyKey?: string): Promise<Action> {
  const persona = body.persona ?? actor.persona;
  authorize(actor, "submit", { service: body.service, persona });
  const idempotency = idempotencyKey === undefined ? undefined : { idempotencyKey, requestDigest: requestDigest(body) };
  const earlier = idempotency && (await earlierAction(app, actor, idempotency, body.attempt));
  if (earlier) return earlier;

  const start = performance.now();
  const scored = { ...(await score(app, actor, body, persona)), idempotency };
  try {
    const action = await app.db.$transaction((tx) => routeSubmission(app, tx, actor, scored));
    announce(app, action);
    void followWords(app, action, scored.result);
    countRoute(action, (performance.now() - start) / 1000);
    return viewAction(app, action, body.attempt);
  } catch (error) {
    // A twin of this request won the race for the key.
    const twin =
      idempotency && isUniqueViolation(error) && (await earlierAction(app, actor, idempotency, body.attempt));
    if (twin) return twin;
    throw error;
  }
}
