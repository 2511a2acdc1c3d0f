import { type RoutingFacts, routeAction } from "../routing";
import { qOf, type Route } from "../scores";

/** How τ bears on an action, the budget aside: it executes at any τ up to this q, or has one route at every τ. */
export type Reach = number | Route;

/** The settings besides τ that a past action is routed again with. */
export type Rules = Pick<RoutingFacts, "policy" | "refuseCeiling">;

/** A pause is left out: it says nothing of how the service routes once it runs again. */
export function reachOf(facts: RoutingFacts, rules: Rules): Reach {
  const open = { ...facts, ...rules, paused: false, budget: { ...facts.budget, enforced: false } };
  const loosest = routeAction({ ...open, tau: 0 }).route;
  if (loosest !== "execute" || "failure" in facts.guard) return loosest;
  return routeAction({ ...open, tau: 2 }).route === "execute" ? "execute" : qOf(facts.guard.scores);
}

export function routeAt(reach: Reach, tau: number): Route {
  if (typeof reach === "string") return reach;
  return reach >= tau ? "execute" : "ask";
}

export function countRouted(reaches: Reach[], tau: number, route: Route): number {
  return reaches.reduce<number>((count, reach) => count + Number(routeAt(reach, tau) === route), 0);
}
