// Usage: npm run bench:budget
import { LIMIT, simulate } from "./budget-simulation";

const RUNS = 400_000;

console.log(`Limit ${LIMIT}; ${RUNS} runs a row.\n`);
console.log(
  "| Error correlation | τ alone: executed | CVaR | With the budget: executed | CVaR |\n|---|---|---|---|---|",
);
for (const correlation of [0, 0.05, 0.3, 0.7, 1]) {
  const { tauAlone, budget } = simulate(correlation, RUNS, 2026);
  const cells = [tauAlone, budget].flatMap(({ executed, cvar }) => [executed, Math.round(cvar)]);
  console.log(`| ${[correlation, ...cells].join(" | ")} |`);
}
