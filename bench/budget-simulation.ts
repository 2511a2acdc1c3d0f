import { chargeFor } from "@/lib/domain/budget/charge";
import { fromCents } from "@/lib/domain/money";

export const LIMIT = 1000;
const TAIL = 0.05;
const ACTIONS_PER_RUN = 100;
const TAU = 0.9;

interface Action {
  p: number;
  phi: number;
  stake: number;
}

export interface Realised {
  /** How many of the run's actions executed unreviewed. */
  executed: number;
  /** The mean loss over the worst 5% of runs. */
  cvar: number;
}

/**
 * Replays one fixed list of actions, each of which passes τ. An action is wrong with exactly its chance p. With the
 * chance `correlation` a run has a common cause, one draw that decides all its actions; else each draws for itself.
 */
export function simulate(correlation: number, runs: number, seed: number): Record<"tauAlone" | "budget", Realised> {
  const random = seeded(seed);
  const actions = Array.from(
    { length: ACTIONS_PER_RUN },
    (): Action => ({
      p: Math.round(5 + random() * 35) / 1000,
      phi: [0, 0, 0.81, 0.855, 1][Math.floor(random() * 5)] ?? 0,
      stake: Math.round(20 + random() * 380),
    }),
  );
  const tauAlone = actions.filter(({ p }) => 1 - p >= TAU);
  let remaining = LIMIT * 100;
  const budget = tauAlone.filter((action) => {
    const { charge, loss } = chargeFor({ ...action, strict: false });
    if (charge > remaining || loss > LIMIT * 100) return false;
    remaining -= charge;
    return true;
  });

  const realise = (executed: Action[]): Realised => {
    const priced = executed.map((action) => ({ ...action, ...chargeFor({ ...action, strict: false }) }));
    const losses = Float64Array.from({ length: runs }, () => {
      const common = random() < correlation ? random() : null;
      return fromCents(priced.reduce((sum, { p, loss }) => sum + ((common ?? random()) < p ? loss : 0), 0));
    }).sort();
    const worst = losses.slice(-Math.round(runs * TAIL));
    return {
      executed: executed.length,
      cvar: worst.reduce((sum, loss) => sum + loss, 0) / worst.length,
    };
  };
  return { tauAlone: realise(tauAlone), budget: realise(budget) };
}

/** The Lehmer generator of Park and Miller. */
function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}
