// Usage: npm run bench:memory-size [-- --no-model]
// What 10,000 memory items add to an action's time. --no-model swaps in a worker that answers at once.
import { createServer } from "node:http";
import type { Action } from "@/lib/contract/actions";
import type { Bound } from "@/lib/domain/memory/rule";
import { listen } from "@/lib/guard/transport";
import { startBenchServer } from "./memory/server";
import { median } from "./timing";

const [RULES, NOTES, DENIALS] = [7_900, 2_000, 100];
const [WARM_UP, ROUNDS] = [30, 250];
const TOOLS = ["refund", "send_invoice", "update_plan", "close_account"];

const toolFor = (n: number): string => TOOLS[n % TOOLS.length] ?? "";

/** All on the tools that are then called: remembered calls, bounded rules and restrictions. */
function rule(n: number): object {
  const customer: Bound =
    n % 10 === 0
      ? { arg: "customer", kind: "prefix", value: `org${n}_` }
      : { arg: "customer", kind: "equal", value: `cus_${n}` };
  const amount: Bound = { arg: "amount", kind: n % 3 === 0 ? "equal" : "atMost", value: 20 + (n % 80) };
  const effect = n % 7 === 0 ? "ask" : "allow";
  return { kind: "rule", effect, service: "billing", tool: toolFor(n), bounds: [customer, amount] };
}

const note = (n: number): object => ({
  kind: "note",
  text: `Ask me before ${toolFor(n)} for customer cus_${n * 4} if the amount is over ${100 + n}.`,
});

function submission(persona: string, n: number): object {
  const [customer, amount] = [`cus_${(n * 37) % RULES}`, 10 + (n % 50)];
  return {
    service: "billing",
    persona,
    task: `Customer ${customer} wrote in about a charge of ${amount} (${persona} queue). Sort it out.`,
    history: [{ tool: "get_customer", args: { customer }, observation: `{"id": "${customer}", "last": ${amount}}` }],
    action: { tool: toolFor(n * 37), args: { customer, amount } },
  };
}

const instant = createServer((request, response) =>
  request
    .resume()
    .on("end", () => response.end('{"model":"instant","scores":[{"execute":0.98,"ask":0.01,"refuse":0.01}]}')),
);
const withoutModel = process.argv.includes("--no-model");
const { agent, admin, close } = await startBenchServer(
  withoutModel ? await listen(instant, 0, "127.0.0.1") : undefined,
);
try {
  const items = [
    ...Array.from({ length: RULES }, (_, n) => rule(n)),
    ...Array.from({ length: NOTES }, (_, n) => note(n)),
  ];
  await admin("POST", "/personas/large/import", { items });
  for (let n = 0; n < DENIALS; n++) {
    const { id, route } = await agent<Action>("POST", "/actions", { ...submission("large", 1_000 + n), ask: {} });
    if (route === "ask") await admin("POST", `/actions/${id}/decision`, { decision: "deny" });
  }
  const times = { empty: [] as number[], large: [] as number[] };
  for (let n = 0; n < WARM_UP + ROUNDS; n++) {
    // Each goes first in turn, since the second finds some of the guard's work cached.
    for (const persona of n % 2 === 0 ? (["empty", "large"] as const) : (["large", "empty"] as const)) {
      const start = performance.now();
      await agent("POST", "/actions", submission(persona, n));
      if (n >= WARM_UP) times[persona].push(performance.now() - start);
    }
  }
  const [empty, large] = [median(times.empty), median(times.large)];
  console.log(JSON.stringify(await admin("GET", "/personas/large")));
  console.log(`Median of ${ROUNDS} actions, ${withoutModel ? "without" : "with"} the model:`);
  console.log(
    `${empty.toFixed(1)} ms with no memory, ${large.toFixed(1)} ms with it: ${((large / empty - 1) * 100).toFixed(0)}% more.`,
  );
} finally {
  await close();
  instant.close().closeAllConnections();
}
