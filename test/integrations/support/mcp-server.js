// An MCP server that keeps each line it gets in a file, as it came. Usage: node mcp-server.js FILE TOOL_JSON
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [file, tool] = process.argv.slice(2);
const say = (text, isError = false) => ({ content: [{ type: "text", text }], isError });
const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "billing", version: "1" },
  }),
  "tools/list": ({ cursor } = {}) => (cursor ? { tools: [JSON.parse(tool)] } : { tools: [], nextCursor: "2" }),
  "tools/call"({ arguments: { order, amount } }) {
    if (order === 504) process.exit(3);
    return order === 500 ? say("the bank is closed", true) : say(`refunded ${amount}`);
  },
};

for await (const line of createInterface(process.stdin)) {
  appendFileSync(file, `${line}\n`);
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined && method)
    console.log(JSON.stringify({ jsonrpc: "2.0", id, result: RESULTS[method]?.(params) ?? { echo: params } }));
}
