import { randomUUID } from "node:crypto";
import { isPassing } from "@/lib/client/connection";
import { NotRunError } from "@/lib/client/errors";
import { whyNotRun } from "@/lib/client/messages";
import type { Call, Grant, Sayso } from "@/lib/client/sayso";
import type { Action } from "@/lib/contract/actions";
import { canonicalJson, type JsonObject } from "@/lib/domain/json";
import { holdsGrant } from "@/lib/domain/status";

const IDLE_MS = 30 * 60 * 1000;
const CANCELLED = "The call was cancelled.";

/** Decides tool calls for a client that gives up early: it holds a call briefly, then keeps its Ask for the retry. */
export class Gate {
  /** Asks whose callers were sent away. A call that is still held is not here, so an equal one gets an Ask of its own. */
  private readonly parked: { key: string; action: Action }[] = [];
  private run = { name: "", at: 0 };
  private reports: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly sayso: Sayso,
    private readonly holdSeconds: number,
  ) {}

  /** A grant, or why there is none. After `cancelled` fires there is never a grant. */
  async admit(call: Call & { args: JsonObject }, cancelled: AbortSignal): Promise<Grant | string> {
    if (cancelled.aborted) return CANCELLED;
    const key = canonicalJson([call.tool, call.args]);
    const attempt = randomUUID();
    const until = Date.now() + this.holdSeconds * 1000;
    const index = this.parked.findIndex((each) => each.key === key);
    let action = index < 0 ? undefined : this.parked.splice(index, 1)[0]?.action;
    try {
      action ??= await this.submit(call, attempt);
      if (action.status === "pending") {
        const waitSeconds = Math.max(0, until - Date.now()) / 1000;
        action = await this.sayso.get(action.id, { waitSeconds, signal: cancelled });
      }
      if (action.status === "pending" || (cancelled.aborted && action.status === "approved")) {
        this.parked.push({ key, action });
        return whyNotRun(action);
      }
      const grant = await this.sayso.redeem(action, attempt);
      if (!cancelled.aborted) return grant;
      this.report(grant, false, "Not run: the client had cancelled the call.");
      return CANCELLED;
    } catch (error) {
      if (error instanceof NotRunError) return error.message;
      const why = `${call.tool} was not run, because no approval could be had: ${(error as Error).message}`;
      if (action?.route !== "ask" || !(action.status === "pending" || holdsGrant(action.status))) return why;
      this.parked.push({ key, action });
      return isPassing(error) ? `${why} Retry the same call later.` : why;
    }
  }

  report(grant: Grant, ok: boolean, result: unknown): void {
    this.reports = Promise.all([this.reports, this.sayso.report(grant, ok, result).catch(() => {})]).then(() => {});
  }

  /** Withdraws the Asks that nobody is left to retry. */
  async close(): Promise<void> {
    const signal = AbortSignal.timeout(2_000);
    await Promise.allSettled([
      this.reports,
      ...this.parked.splice(0).map(({ action }) => this.sayso.cancel(action.id, signal)),
    ]);
  }

  private async submit(call: Call, attempt: string): Promise<Action> {
    // The guard must see what the last call returned.
    await this.reports;
    this.run = { name: Date.now() - this.run.at > IDLE_MS ? `mcp-${randomUUID()}` : this.run.name, at: Date.now() };
    return this.sayso.submit({ ...call, run: this.run.name }, attempt);
  }
}
