import { deserialize, serialize } from "node:v8";
import { AIMessage } from "@langchain/core/messages";
import { fakeModel } from "@langchain/core/testing";
import { tool } from "@langchain/core/tools";
import { Command, MemorySaver, MessagesAnnotation, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { createAgent } from "langchain";
import { Sayso } from "@/lib/client";
import { guardTools } from "@/lib/client/adapters/langchain";
import { REFUND, recordingRefund } from "../support/refund";
import { inAnotherProcess } from "./elsewhere";

export function modelOf(calls) {
  const reply = (messages) =>
    messages.at(-1).type === "human"
      ? new AIMessage({ content: "", tool_calls: calls.map((call) => ({ name: REFUND.name, ...call })) })
      : new AIMessage("Done.");
  return fakeModel().respond(reply).respond(reply);
}

export const graphOf = ({ model, tools, checkpointer }) =>
  new StateGraph(MessagesAnnotation)
    .addNode("model", async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
    .addNode("tools", new ToolNode(tools))
    .addEdge("__start__", "model")
    .addConditionalEdges("model", toolsCondition)
    .addEdge("tools", "model")
    .compile({ checkpointer });

// The task and the run are left for the adapter to find.
const startWith =
  (build) =>
  ({ task, run, suspend, ...settings }) => {
    const ran = [];
    const tools = guardTools(new Sayso(settings), [tool(recordingRefund(ran), REFUND)], { suspend });
    const invoke = (calls, input, checkpointer) =>
      build({ model: modelOf(calls), tools, checkpointer }).invoke(input, { configurable: { thread_id: run } });
    const asked = { messages: [{ role: "user", content: task }] };
    const told = (calls, { messages }) =>
      calls.map(({ id }) => messages.find(({ tool_call_id }) => tool_call_id === id)?.content);
    return {
      ran: () => ran,
      turn: async (calls) => told(calls, await invoke(calls, asked)),
      async suspend(calls) {
        const saver = new MemorySaver();
        await invoke(calls, asked, saver);
        return serialize({ storage: saver.storage, writes: saver.writes }).toString("base64");
      },
      async resume(saved, calls) {
        const saver = Object.assign(new MemorySaver(), deserialize(Buffer.from(saved, "base64")));
        return told(calls, await invoke(calls, new Command({ resume: true }), saver));
      },
    };
  };

export const driver = {
  name: "LangChain",
  roundsNumbers: true,
  start: startWith(createAgent),
  resumeElsewhere: inAnotherProcess("langchain"),
};

export const graphDriver = {
  ...driver,
  name: "LangGraph",
  start: startWith(graphOf),
  resumeElsewhere: inAnotherProcess("langchain", "graphDriver"),
};
