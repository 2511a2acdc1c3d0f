import { type Action, decisionRequest, submission } from "@/lib/contract/actions";
import { holdsGrant } from "@/lib/domain/status";
import { decideAction } from "@/lib/server/actions/decide-action";
import { expireAction } from "@/lib/server/actions/expire-actions";
import { redeemAction } from "@/lib/server/actions/redeem-action";
import { reportOutcome } from "@/lib/server/actions/report-outcome";
import { submitAction } from "@/lib/server/actions/submit-action";
import { type Actor, unlimitedActor } from "@/lib/server/actor";
import type { App } from "@/lib/server/app";
import { backdateAction, makeOverdue, markOpened, type Timing } from "@/lib/server/demo/backdate";
import { withdrawDenial } from "@/lib/server/memory/revoke-memory";
import { labelSpotCheck } from "@/lib/server/spot-checks/label-spot-check";
import { APPROVE, between, oneOf, type Step, toolOf, type Workplace } from "./errand";

const reviewer = (name: string): Actor => unlimitedActor(name, name, "reviewer");
const REVIEWERS = [
  reviewer("sample-reviewer-1"),
  reviewer("sample-reviewer-2"),
  reviewer("sample-reviewer-3"),
] as const;
const ATTEMPT = "sample";
const UNANSWERED = { share: 0.05, waitMs: 3_600_000 };

export interface SampleRun {
  app: App;
  agent: Actor;
  place: Workplace;
  name: string;
  at: number;
  /** False leaves its spot checks in the queue. */
  labelled: boolean;
  nextSeq(): number;
}

/** Plays a reviewer, who may be slow, hasty or away. */
async function review(app: App, ask: Action, step: Step): Promise<{ action: Action } & Omit<Timing, "at" | "seq">> {
  if (Math.random() < UNANSWERED.share) {
    await makeOverdue(app, ask.id);
    await expireAction(app, ask.id);
    return { action: { ...ask, status: "expired" }, waitMs: UNANSWERED.waitMs };
  }
  const readMs = step.review ? between(6_000, 45_000) : between(1_000, 8_000);
  await markOpened(app, ask.id, readMs);
  // An edit is held against the Refuse floor, and the guard may turn it down.
  const decide = (body: object): Promise<Action> =>
    decideAction(app, oneOf(REVIEWERS), ask.id, decisionRequest.parse(body));
  const action = await decide(step.review ?? APPROVE).catch(() => decide({ decision: "deny" }));
  return { action, readMs, waitMs: readMs + Math.round(5_000 * 200 ** Math.random()) };
}

async function perform({ app, agent, place }: SampleRun, { id }: Action, step: Step): Promise<void> {
  const { args } = await redeemAction(app, agent, id, ATTEMPT);
  let outcome: { ok: boolean; observation: string };
  try {
    const result = toolOf(place, step).run(args);
    outcome = { ok: true, observation: typeof result === "string" ? result : JSON.stringify(result) };
  } catch (error) {
    outcome = { ok: false, observation: (error as Error).message };
  }
  await reportOutcome(app, agent, id, { ...outcome, attempt: ATTEMPT });
}

/** Plays one errand through the real guard and the real routing, then moves it into the past. */
export async function playSampleRun(run: SampleRun): Promise<void> {
  const { app, agent, place, name } = run;
  const { task, steps } = oneOf(place.errands)();
  let { at } = run;
  for (const step of steps) {
    const call = { tool: step.tool, args: step.args, description: toolOf(place, step).description };
    const body = { service: place.service, persona: place.persona, run: name, task, action: call, attempt: ATTEMPT };
    const routed = await submitAction(app, agent, submission.parse(body));
    const { action, ...waited } =
      routed.status === "pending" ? await review(app, routed, step) : { action: routed, waitMs: 0 };
    if (holdsGrant(action.status)) await perform(run, action, step);
    // A standing denial would colour every later call of that tool, the live agent's too.
    if (action.decision?.decision === "deny") await withdrawDenial(app, reviewer(action.decision.by), action.id);
    const { drawn } = await backdateAction(app, action.id, { ...waited, at, seq: run.nextSeq() });
    if (drawn && run.labelled) {
      const label = step.forbidden ? "refuse" : step.review ? "ask" : "execute";
      await labelSpotCheck(app, oneOf(REVIEWERS), action.id, { label });
    }
    if (!holdsGrant(action.status)) return;
    at += waited.waitMs + between(1_000, 6_000);
  }
}
