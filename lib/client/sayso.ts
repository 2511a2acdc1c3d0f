import { createHash, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Action, SubmissionInput } from "@/lib/contract/actions";
import { readJson, writeJson } from "@/lib/contract/exact-json";
import { clip } from "@/lib/domain/history-window";
import { canonicalJson, type JsonObject } from "@/lib/domain/json";
import { holdsGrant } from "@/lib/domain/status";
import { checkArgs } from "./check-args";
import { Connection, type ConnectionOptions, isPassing } from "./connection";
import { NotRunError, RequestError } from "./errors";
import { whyNotRun } from "./messages";

const POLL_SECONDS = 25;
const OBSERVATION_CHARACTERS = 200_000;

/** What a call is sent with. Each field can be set on the client, on a run, or on one call. */
export interface Context extends Partial<Omit<SubmissionInput, "action" | "attempt">> {
  /** Called once when a call has to wait for a reviewer. */
  onAsk?(action: Action): void;
  /** Called just before a call runs with a reviewer's arguments. `editNotice` words it for the model. */
  onEdit?(action: Action): void;
  /** Ends the wait, and withdraws the Ask. */
  signal?: AbortSignal;
}

export interface Call extends Context {
  tool: string;
  args?: object;
  description?: string;
  schema?: object;
  /** The framework's id for this tool call. Calls with one id are one action, and run once. */
  callId?: string;
  /** Takes the place of the key that is made from `callId`. */
  idempotencyKey?: string;
}

export type SaysoOptions = ConnectionOptions & Context;

/** The right to run `action.args` once. */
export interface Grant {
  action: Action;
  attempt: string;
}

/** How to read a tool's result for its report. */
export interface Reading<Result> {
  observe?(result: Result): unknown;
  /** For a tool that returns its errors instead of throwing them. */
  failed?(result: Result): boolean;
}

const actionPath = (id: string): string => `/actions/${encodeURIComponent(id)}`;

/** The call is part of it, because some models number their calls from zero in every turn. */
function keyOf(...parts: unknown[]): string {
  return createHash("sha256")
    .update(canonicalJson(readJson(writeJson(parts))))
    .digest("hex");
}

export function observationOf(result: unknown): string {
  try {
    return clip(typeof result === "string" ? result : (writeJson(result) ?? ""), OBSERVATION_CHARACTERS);
  } catch {
    return "[a result that is not JSON]";
  }
}

/** An agent's client. A tool runs only on a grant that this process has redeemed. */
export class Sayso {
  readonly connection: Connection;
  /** False in a run whose name was made up here, which another process would not know. */
  resumable = true;

  constructor(readonly options: SaysoOptions = {}) {
    this.connection = new Connection(options);
  }

  /** A client for one task, whose calls share a history and a budget. */
  run(context: Context = {}): Sayso {
    const sayso = new Sayso({ ...this.options, ...context, run: context.run ?? randomUUID() });
    sayso.resumable = context.run !== undefined;
    return sayso;
  }

  /** Wraps a tool function. It runs with the arguments that were approved, or throws `NotRunError`. */
  guard<Args extends object, Rest extends unknown[], Result>(
    tool: string,
    run: (args: Args, ...rest: Rest) => Result,
    spec: Omit<Call, "tool" | "args"> = {},
  ): (args: Args, ...rest: Rest) => Promise<Awaited<Result>> {
    return async (args, ...rest): Promise<Awaited<Result>> =>
      this.perform(await this.permit({ ...spec, tool, args }), (approved) => run(approved as Args, ...rest));
  }

  /** Submits a call, waits for any reviewer, and redeems the grant. Throws `NotRunError` without one. */
  async permit(call: Call): Promise<Grant> {
    const { onAsk, onEdit, signal } = this.contextOf(call);
    const attempt = randomUUID();
    let action: Action | null = null;
    try {
      action = await this.submit(call, attempt);
      if (action.status === "pending") {
        onAsk?.(action);
        action = await this.wait(action, { signal });
      }
      if (!action.redeemed) signal?.throwIfAborted();
      const grant = await this.redeem(action, attempt);
      if (grant.action.decision?.edited) onEdit?.(grant.action);
      return grant;
    } catch (error) {
      if (error instanceof NotRunError) throw error;
      // Nobody is left to run it, so nobody should be asked.
      if (action?.status === "pending") await this.cancel(action.id, AbortSignal.timeout(2_000)).catch(() => {});
      throw new NotRunError(
        `${call.tool} was not run, because no approval could be had: ${(error as Error).message}`,
        action,
        { cause: error },
      );
    }
  }

  /** Runs a tool on its grant, and reports the outcome. */
  async perform<Result>(
    grant: Grant,
    run: (args: JsonObject) => Result,
    { observe = (result) => result, failed }: Reading<Awaited<Result>> = {},
  ): Promise<Awaited<Result>> {
    // The tool has run by then, and a lost report must not look like its failure.
    const report = (ok: boolean, result: unknown): Promise<unknown> => this.report(grant, ok, result).catch(() => {});
    let result: Awaited<Result>;
    try {
      result = await run(grant.action.args);
    } catch (error) {
      await report(false, error instanceof Error ? error.message : error);
      throw error;
    }
    await report(!failed?.(result), observe(result));
    return result;
  }

  /** Routes a call without waiting. With `attempt`, an Execute comes back already redeemed. */
  async submit(call: Call, attempt?: string): Promise<Action> {
    const { tool, args, description, schema, callId, signal, ...context } = this.contextOf(call);
    const { service, run, persona, task, history, state, ask, expiresIn } = context;
    checkArgs(args);
    // Outside a run, only the task tells apart two conversations whose model numbers its calls.
    const callKey = callId === undefined ? undefined : keyOf(service, run ?? [task], callId, tool, args);
    const key = call.idempotencyKey ?? callKey ?? randomUUID();
    const action = { tool, args, description, schema };
    const body = { service, run, persona, task, history, state, ask, expiresIn, attempt, action };
    try {
      return await this.connection.action("POST", "/actions", { body, headers: { "idempotency-key": key }, signal });
    } catch (error) {
      // The same call, resumed by a program whose tool description has changed since.
      if (key === callKey && error instanceof RequestError && error.status === 409) return this.find(key);
      throw error;
    }
  }

  get(id: string, { waitSeconds = 0, signal }: { waitSeconds?: number; signal?: AbortSignal } = {}): Promise<Action> {
    return this.connection.action("GET", `${actionPath(id)}?wait=${waitSeconds}`, { id, waitSeconds, signal });
  }

  /** This agent's action with that idempotency key. */
  find(idempotencyKey: string): Promise<Action> {
    return this.connection.action("GET", `/submissions/${encodeURIComponent(idempotencyKey)}`);
  }

  /** What an action's tool was reported to have returned. */
  async observation(id: string): Promise<string> {
    return ((await this.connection.request("GET", `${actionPath(id)}/outcome`)) as { observation: string }).observation;
  }

  /** Waits until an action is no longer pending. It outlasts an outage, for as long as the Ask lives. */
  async wait(pending: Action, { signal }: { signal?: AbortSignal } = {}): Promise<Action> {
    let action = pending;
    while (action.status === "pending") {
      const next = await this.get(action.id, { waitSeconds: POLL_SECONDS, signal }).catch((error: unknown) => {
        if (isPassing(error) && Date.now() < Date.parse(pending.expiresAt)) return pending;
        throw error;
      });
      // A server that is closing answers at once.
      if (next.status === "pending") await sleep(100, undefined, { signal });
      action = next;
    }
    return action;
  }

  /** Throws `NotRunError` unless this attempt ends up holding the grant. */
  async redeem(action: Action, attempt: string = randomUUID()): Promise<Grant> {
    if (!holdsGrant(action.status)) throw new NotRunError(whyNotRun(action), action);
    const { id } = action;
    const redeemed =
      action.redeemed === true
        ? action
        : await this.connection
            .action("POST", `${actionPath(id)}/redeem`, { id, body: { attempt } })
            .catch((error: unknown) => {
              if (error instanceof RequestError && error.status === 409) return this.get(id);
              throw error;
            });
    if (redeemed.redeemed !== true || !holdsGrant(redeemed.status))
      throw new NotRunError(whyNotRun(redeemed), redeemed);
    // Without the mark, so that passing the grant's action here again has to ask the server.
    return { action: { ...redeemed, redeemed: false }, attempt };
  }

  report(
    { action: { id }, attempt }: { action: Action; attempt?: string },
    ok: boolean,
    result: unknown,
    args?: object,
  ): Promise<Action> {
    return this.connection.action("POST", `${actionPath(id)}/outcome`, {
      id,
      body: { ok, observation: observationOf(result), attempt, args },
    });
  }

  cancel(id: string, signal?: AbortSignal): Promise<Action> {
    return this.connection.action("POST", `${actionPath(id)}/cancel`, { id, signal });
  }

  private contextOf(call: Call): Call {
    const given = Object.entries(call).filter(([, value]) => value !== undefined);
    return { ...this.options, ...Object.fromEntries(given), tool: call.tool };
  }
}
