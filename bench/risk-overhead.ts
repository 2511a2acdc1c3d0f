// Usage: npm run bench:risk
import { readFileSync } from "node:fs";
import type { Snapshot } from "@/lib/domain/snapshot";
import { ACTION_ROW } from "@/lib/server/actions/action-row";
import { OWNER } from "@/lib/server/actor";
import type { App } from "@/lib/server/app";
import { bookCharge, lockBudget, priceAction } from "@/lib/server/budget/ledger";
import { assessAction, stateBefore } from "@/lib/server/reversibility/assess-action";
import { saveOntology } from "@/lib/server/reversibility/stored-ontology";
import type { LoadedService } from "@/lib/server/services/load-service";
import { loadService } from "@/lib/server/services/load-service";
import { withServer } from "./server";
import { median, timed } from "./timing";

const [WARM_UP, SAMPLES] = [20, 120];
const PACK = readFileSync("ontologies/tau2-retail.onto", "utf8");
const FILLER = Array.from({ length: 1000 }, (_, n) => `inverse_of(undo_${n}, do_${n}, order.status, 1)`).join("\n");

/** A T2 write whose bound and undo arguments come from its history. No two are alike, so no cache helps the guard. */
function snapshotOf(service: string, n: number): Snapshot {
  const order_id = `#W${7_000_000 + n * 7919}`;
  const address = {
    address1: `${n} Elm Street`,
    address2: "",
    city: "Austin",
    state: "TX",
    country: "USA",
    zip: "78701",
  };
  const moved = { ...address, address1: `${n + 500} Oak Avenue` };
  return {
    service,
    task: `I have moved. Please send order ${order_id} to ${moved.address1}, Austin, TX 78701, USA.`,
    memory: [],
    history: [
      {
        tool: "get_order_details",
        args: { order_id },
        observation: JSON.stringify({ order_id, status: "pending", address }),
      },
    ],
    action: { tool: "modify_pending_order_address", args: { order_id, ...moved } },
  };
}

/** The two statements that routing spends on the ledger, run again for an action that it stored. */
function timeLedger(app: App, service: LoadedService, id: string): Promise<number> {
  return app.db.$transaction(async (tx) => {
    const action = await tx.action.findUniqueOrThrow({ where: { id }, ...ACTION_ROW });
    return timed(async () => {
      await lockBudget(tx, service, action.runId, action.agentId, new Date());
      await bookCharge(tx, { ...action, id: `${id}-again` });
    });
  });
}

await withServer(async (app, client) => {
  console.log("| Tools | Whole action | Search and charge | Ledger statements |\n|---|---|---|---|");
  let n = 0;
  for (const [name, source] of Object.entries({ small: PACK, large: `${PACK}\n${FILLER}` })) {
    await saveOntology(app, OWNER, name, { source, version: undefined });
    const service = await loadService(app.db, name);
    const rows: Record<"whole" | "search" | "ledger", number>[] = [];
    for (let sample = 0; sample < WARM_UP + SAMPLES; sample++) {
      const snapshot = snapshotOf(name, n++);
      const { task, history, action } = snapshot;
      let id = "";
      const whole = await timed(async () => {
        ({ id } = await client.submit({ service: name, task, history, ...action }));
      });
      const search = await timed(() =>
        priceAction(
          service,
          assessAction(service, snapshot, stateBefore(service, snapshot, {}), new Date()),
          0.98,
          false,
        ),
      );
      if (sample >= WARM_UP) rows.push({ whole, search, ledger: await timeLedger(app, service, id) });
    }
    const whole = median(rows.map((row) => row.whole));
    const shares = (["search", "ledger"] as const)
      .map((part) => median(rows.map((row) => row[part])))
      .map((ms) => `${ms.toFixed(2)} ms (${((100 * ms) / whole).toFixed(1)}%)`);
    console.log(`| ${[service.ontology.tools.size, `${whole.toFixed(1)} ms`, ...shares].join(" | ")} |`);
  }
});
