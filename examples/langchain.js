// SAYSO_KEY=… node examples/langchain.js
import { AIMessage } from "@langchain/core/messages";
import { fakeModel } from "@langchain/core/testing";
import { createAgent, tool } from "langchain";
import { Sayso } from "sayso/client";
import { guardTools } from "sayso/langchain";
import { z } from "zod";

// A scripted model, so that the example needs no account. Put your own in its place.
const model = fakeModel()
  .respondWithTools([{ name: "refund", args: { order: 1009, amount: 600 } }])
  .respond((messages) => new AIMessage(messages.at(-1).text));

const refund = tool(({ order, amount }) => `Refunded ${amount} on order ${order}.`, {
  name: "refund",
  description: "Sends money back to the customer's card.",
  schema: z.object({ order: z.int(), amount: z.number() }),
});

const sayso = new Sayso({ service: "billing", onAsk: ({ url }) => console.log(`Waiting for a reviewer: ${url}`) });
const agent = createAgent({ model, tools: guardTools(sayso.run(), [refund]) });

const { messages } = await agent.invoke({ messages: "Look into the duplicate charge on order 1009." });
console.log(messages.at(-1).text);
