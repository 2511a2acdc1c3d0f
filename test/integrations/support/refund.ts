import { readJson } from "@/lib/contract/exact-json";

/** The one tool of the conformance suite. */
export const REFUND = {
  name: "refund",
  description: "Refunds an order.",
  schema: {
    type: "object",
    properties: { order: { type: "integer" }, amount: { type: "number" }, extra: {} },
    required: ["order", "amount"],
  },
};

/** The tool itself, which records what it receives. */
export function recordingRefund(ran) {
  return async (args) => {
    ran.push(args);
    if (args.order === 500) throw new Error("the bank is closed");
    return `refunded ${args.amount}`;
  };
}

export const readExact = (text) => readJson(text, { unsafeNumber: BigInt });
