// SAYSO_KEY=… node examples/typescript.js
import { NotRunError, Sayso } from "sayso/client";

const sayso = new Sayso({ service: "billing", onAsk: ({ url }) => console.log(`Waiting for a reviewer: ${url}`) });
const run = sayso.run({ task: "Look into the duplicate charge on order 1009." });

const getOrder = run.guard("get_order", ({ order }) => ({ order, charges: [60, 60] }));
const refund = run.guard("refund", ({ order, amount }) => `Refunded ${amount} on order ${order}.`);

try {
  console.log(await getOrder({ order: 1009 }));
  console.log(await refund({ order: 1009, amount: 600 }));
} catch (error) {
  if (!(error instanceof NotRunError)) throw error;
  console.log(error.message);
}
