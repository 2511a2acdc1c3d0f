import type { Action } from "@/lib/contract/actions";
import type { App } from "@/lib/server/app";

export interface Caller {
  key: string;
  get<Body>(path: string): Promise<{ status: number; body: Body; text: string }>;
  patch(path: string, body: object): Promise<unknown>;
  put(path: string, body: object): Promise<unknown>;
  submit(fields: object): Promise<Action>;
  decide(action: Action, decision: string): Promise<Action>;
}

/** The part of test/support/server.ts that benchmarks use. */
export interface Sayso extends Record<"admin" | "agent" | "reviewer" | "manager", Caller> {
  url: string;
  app: App;
  db: App["db"];
  close(): Promise<void>;
}

/** Half of the traffic is billing's. */
const SERVICES = ["billing", "mail", "billing", "github", "billing", "retail", "billing", "shell"];
const TOOLS = ["get_order", "list_invoices", "refund", "update_plan", "send_receipt", "get_customer", "delete_draft"];
const SAMPLE = 200;

/** Routes, decides and labels a few actions through the real API, so that their copies are rows as Sayso writes them. */
export async function routeSample({ admin, agent, reviewer }: Sayso): Promise<void> {
  for (const service of new Set(SERVICES)) {
    await admin.patch(`/services/${service}`, { spotCheckRate: 1, budget: { run: 5_000, day: 1e9 } });
  }
  for (let n = 0; n < SAMPLE; n++) {
    const q = 0.999 - 0.99 * (((n * 37) % SAMPLE) / SAMPLE) ** 5;
    const action = await agent.submit({
      service: SERVICES[n % SERVICES.length],
      task: `Help the customer with their open ticket. ${n % 67 === 3 ? "[refuse]" : `[q=${q.toFixed(4)}]`}`,
      action: { tool: TOOLS[n % TOOLS.length], args: { order: 1_000 + n, amount: 5 + (n % 90) } },
      attempt: "first",
    });
    if (action.status === "pending") await reviewer.decide(action, n % 5 === 0 ? "deny" : "approve");
    const needed = q < 0.4 || (q < 0.8 && n % 3 === 0);
    await reviewer.put(`/spot-checks/${action.id}`, { label: needed ? "ask" : "execute" });
  }
}
