import type { RoutingFacts } from "../routing";
import type { Route } from "../scores";
import { type Reach, routeAt } from "./reach";

const DAY_MS = 24 * 3600 * 1000;

export interface PastAction {
  /** In milliseconds. */
  at: number;
  reach: Reach;
  /** What it found in its two accounts at the time, under the limits to replay with. */
  budget: RoutingFacts["budget"];
  /** Whether its charge was booked at the time. */
  booked: boolean;
  runAccount: string;
  dayAccount: string;
}

/** Charges that a replay books beyond those really booked. They leave a day account after a day. */
class ExtraCharges {
  private readonly byAccount = new Map<string, number>();
  private readonly entries: { at: number; dayAccount: string; amount: number }[] = [];
  private oldest = 0;

  private add(account: string, amount: number): void {
    this.byAccount.set(account, this.of(account) + amount);
  }

  private of(account: string): number {
    return this.byAccount.get(account) ?? 0;
  }

  book({ at, runAccount, dayAccount }: PastAction, amount: number): void {
    this.add(runAccount, amount);
    this.add(dayAccount, amount);
    this.entries.push({ at, dayAccount, amount });
  }

  leftFor({ at, budget, runAccount, dayAccount }: PastAction): number {
    for (let old = this.entries[this.oldest]; old && old.at <= at - DAY_MS; old = this.entries[++this.oldest]) {
      this.add(old.dayAccount, -old.amount);
    }
    return Math.max(0, Math.min(budget.remaining - this.of(runAccount), budget.dayRemaining - this.of(dayAccount)));
  }
}

/**
 * The routes that actions, oldest first, would have had at this τ. They are played in order, since under an enforced
 * budget each further Execute leaves less for the later actions of its run and day.
 */
export function replay(actions: PastAction[], tau: number): Route[] {
  const extra = new ExtraCharges();
  return actions.map((action) => {
    const { enforced, charge, loss, limit } = action.budget;
    const route = routeAt(action.reach, tau);
    if (!enforced) return route;
    const runs = route === "execute" && loss <= limit && charge <= extra.leftFor(action);
    if (runs !== action.booked) extra.book(action, runs ? charge : -charge);
    return route === "execute" && !runs ? "ask" : route;
  });
}

export interface Tally {
  executes: number;
  asks: number;
  refuses: number;
  /** The Asks that only the budget causes. */
  budgetAsks: number;
  toAsk: number;
  toExecute: number;
}

/** Counts one replay's routes, and where they differ from another's. */
export function tally(actions: PastAction[], tau: number, routes: Route[], before: Route[]): Tally {
  const counts = { executes: 0, asks: 0, refuses: 0, budgetAsks: 0, toAsk: 0, toExecute: 0 };
  actions.forEach(({ reach }, index) => {
    const route = routes[index];
    if (route === "execute") counts.executes++;
    else if (route === "ask") counts.asks++;
    else counts.refuses++;
    if (route !== routeAt(reach, tau)) counts.budgetAsks++;
    if (route !== before[index]) counts[route === "ask" ? "toAsk" : "toExecute"]++;
  });
  return counts;
}
