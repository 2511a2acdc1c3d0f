import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeJson } from "@/lib/contract/exact-json";
import { runSayso } from "@/test/support/command";
import { REFUND, readExact, recordingRefund } from "../support/refund";
import { scratchFolder } from "../support/scratch";
import { environmentOf } from "../support/stage";

/** Plays Claude Code, which fails open: a call runs unless the hook exits with 2 or prints a denial. */
export const driver = {
  name: "the Claude Code hook",
  sendsNoSpecification: true,
  start(settings) {
    const ran = [];
    const transcript_path = join(scratchFolder(), "transcript.jsonl");
    writeFileSync(transcript_path, JSON.stringify({ type: "user", message: { content: settings.task } }));
    async function call({ id, args }) {
      const hook = (hook_event_name, fields) =>
        runSayso(["hook", "claude-code", "--service", settings.service], {
          env: environmentOf(settings),
          input: writeJson({
            hook_event_name,
            session_id: settings.run,
            transcript_path,
            tool_name: REFUND.name,
            tool_use_id: id,
            ...fields,
          }),
        });
      const { code, stdout, stderr } = await hook("PreToolUse", { tool_input: args });
      if (code === 2) return stderr;
      const output = code === 0 && stdout ? readExact(stdout).hookSpecificOutput : {};
      if (output.permissionDecision === "deny") return output.permissionDecisionReason;
      const tool_input = output.updatedInput ?? args;
      try {
        const tool_response = await recordingRefund(ran)(tool_input);
        await hook("PostToolUse", { tool_input, tool_response });
        return [output.additionalContext, tool_response].filter(Boolean).join("\n");
      } catch ({ message }) {
        await hook("PostToolUseFailure", { tool_input, error: message });
        return message;
      }
    }
    return { ran: () => ran, turn: (calls) => Promise.all(calls.map(call)) };
  },
};
