// SAYSO_KEY=… node examples/mcp.js
// The official MCP client, with `sayso mcp` before the official filesystem server, in a folder of its own.
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const folder = realpathSync(mkdtempSync(join(tmpdir(), "sayso-example-")));
const path = join(folder, "prices.csv");
writeFileSync(path, "tea,3\n");

const server = [process.execPath, "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js", folder];
const proxy = ["dist/sayso.js", "mcp", "--service", "files", "--task", "Tell me what tea costs.", "--", ...server];
const client = new Client({ name: "example", version: "1.0.0" });
await client.connect(new StdioClientTransport({ command: process.execPath, args: proxy, env: process.env }));

// As a model would, it retries a call that is waiting.
async function call(name, args, last) {
  const text = (await client.callTool({ name, arguments: args })).content.map((part) => part.text).join("\n");
  if (text !== last) console.log(text);
  if (text.includes("Retry the same call")) await call(name, args, text);
}

await call("read_text_file", { path });
await call("write_file", { path, content: "" });
await client.close();
rmSync(folder, { recursive: true });
