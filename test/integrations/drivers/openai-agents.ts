import { Agent, RunState, run, setTracingDisabled, tool } from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import { Sayso } from "@/lib/client";
import { guardTools } from "@/lib/client/adapters/openai-agents";
import { REFUND, recordingRefund } from "../support/refund";
import { inAnotherProcess } from "./elsewhere";

setTracingDisabled(true);

/** An agent whose model makes these calls, if any, and then ends. */
export function agentOf(tools, calls = []) {
  const turns = calls.length > 0 ? [calls.map(({ id, args }) => functionCall(REFUND.name, args, { callId: id }))] : [];
  return new Agent({ name: "Support", tools, model: new ScriptedModel([...turns, [assistantMessage("Done.")]]) });
}

export const told = (calls, { history }) =>
  calls.map(
    ({ id }) => history.find(({ type, callId }) => type === "function_call_result" && callId === id)?.output.text,
  );

export const driver = {
  name: "OpenAI Agents",
  roundsNumbers: true,
  resumeElsewhere: inAnotherProcess("openai-agents"),
  start({ suspend, ...settings }) {
    const ran = [];
    const refund = tool({ ...REFUND, parameters: REFUND.schema, strict: false, execute: recordingRefund(ran) });
    const tools = guardTools(new Sayso(settings), [refund], { suspend });
    return {
      ran: () => ran,
      turn: async (calls) => told(calls, await run(agentOf(tools, calls), settings.task)),
      suspend: async (calls) => (await run(agentOf(tools, calls), settings.task)).state.toString(),
      async resume(saved, calls) {
        const agent = agentOf(tools);
        const state = await RunState.fromString(agent, saved);
        for (const interruption of state.getInterruptions()) state.approve(interruption);
        return told(calls, await run(agent, state));
      },
    };
  },
};
