import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { listen } from "@/lib/guard/transport";

/** A stand-in for the Messages API, whose model makes these calls one after another. `told` has each one's result. */
export async function startScriptedAnthropic(calls) {
  const told = [];
  const server = createServer(async (request, response) => {
    const { messages, tools, model } = await json(request).catch(() => ({}));
    if (!messages || request.url.includes("count_tokens")) return response.writeHead(404).end("{}");
    const isAgent = tools?.some(({ name }) => name === "Bash");
    const done = messages.flatMap(({ content }) => content).filter(({ type }) => type === "tool_result").length;
    if (isAgent && done > 0)
      told[done - 1] = JSON.stringify(messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1));
    const call = isAgent && calls[done];
    const [content_block, delta] = call
      ? [
          { type: "tool_use", id: `toolu_${done}`, name: call[0], input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(call[1]) },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text: "Done." },
        ];
    const usage = { input_tokens: 1, output_tokens: 1 };
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of [
      {
        type: "message_start",
        message: { id: `msg_${done}`, type: "message", role: "assistant", model, content: [], usage },
      },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ])
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  return { told, url: await listen(server, 0, "127.0.0.1"), close: () => void server.close().closeAllConnections() };
}
