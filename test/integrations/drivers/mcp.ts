import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { onTestFinished } from "vitest";
import { REFUND, readExact } from "../support/refund";
import { scratchFolder } from "../support/scratch";
import { environmentOf } from "../support/stage";

/** The official client, connected to `sayso mcp` with these arguments. */
export async function connect(settings, args, client = new Client({ name: "test", version: "1" })) {
  const command = [resolve("dist/sayso.js"), "mcp", "--service", settings.service, ...args];
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: command,
      env: environmentOf(settings),
      stderr: "ignore",
    }),
  );
  onTestFinished(() => client.close());
  return client;
}

/** The end of a command line that starts the refund server, and what that server has received. */
export function refundServer() {
  const file = join(scratchFolder(), "received.jsonl");
  writeFileSync(file, "");
  const { schema: inputSchema, ...tool } = REFUND;
  const lines = () => readFileSync(file, "utf8").split("\n").slice(0, -1);
  return {
    args: [
      "--",
      process.execPath,
      resolve("test/integrations/support/mcp-server.js"),
      file,
      JSON.stringify({ ...tool, inputSchema }),
    ],
    lines,
    ran: () =>
      lines()
        .map(readExact)
        .flatMap(({ method, params }) => (method === "tools/call" ? [params.arguments] : [])),
  };
}

export const textOf = ({ content }) => content.map(({ text }) => text).join("\n");

export const driver = {
  name: "the MCP proxy",
  hasNoCallIds: true,
  async start(settings) {
    const { args, ran } = refundServer();
    const client = await connect(settings, ["--task", settings.task, ...args]);
    // Like a model that does as it is told.
    async function call(args, retry) {
      const text = textOf(await client.callTool({ name: REFUND.name, arguments: args }));
      const again = retry ? /Retry the same call/ : /waiting for a reviewer/;
      return again.test(text) ? call(args, retry) : text;
    }
    return { ran, turn: (calls, { retry = true } = {}) => Promise.all(calls.map(({ args }) => call(args, retry))) };
  },
};
