import type { WhatIf, WhatIfQuery } from "@/lib/contract/tuning";
import { replay, tally } from "@/lib/domain/calibration/replay";
import { headlineOf } from "@/lib/domain/headline";
import { callOf } from "../actions/action-row";
import type { Actor } from "../actor";
import type { App } from "../app";
import { findService } from "./find-service";
import { recentActions } from "./recent-actions";
import { routingBasis } from "./routing-basis";

/** The service's recent actions routed again at one τ, with those that would flip. It changes nothing. */
export async function getWhatIf(app: App, actor: Actor, name: string, { tau, limit }: WhatIfQuery): Promise<WhatIf> {
  const basis = await routingBasis(app, await findService(app.db, actor, "administer", name));
  const actions = await recentActions(app.db, basis);
  const [routes, inForce] = [replay(actions, tau), replay(actions, basis.tau)];
  const flipped = actions
    .flatMap((action, index) => {
      const route = routes[index];
      return route && route !== inForce[index] ? { ...action, route } : [];
    })
    .slice(-limit)
    .reverse();
  const calls = await app.db.action.findMany({
    where: {
      id: { in: flipped.map(({ id }) => id) },
      ...(actor.personas.length > 0 && { persona: { in: actor.personas } }),
    },
    select: { id: true, tool: true, args: true, proposedArgs: true },
  });
  const headlines = new Map(
    calls.map(({ id, tool, args, proposedArgs }) => [id, headlineOf(callOf({ tool, args: proposedArgs ?? args }))]),
  );
  return {
    tau,
    ...tally(actions, tau, routes, inForce),
    flips: flipped.flatMap(({ id, at, q, route, opinion }) => {
      const headline = headlines.get(id);
      return headline === undefined ? [] : { id, createdAt: new Date(at).toISOString(), headline, q, route, opinion };
    }),
  };
}
