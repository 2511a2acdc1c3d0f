// Usage: npm run bench:integrations [-- ROUNDS]. What the hook and the MCP proxy add to a request, with the real guard.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { Sayso } from "@/lib/client";
import { OWNER } from "@/lib/server/actor";
import { changeService } from "@/lib/server/services/change-service";
import { withServer } from "./server";
import { median } from "./timing";

const ROUNDS = Number(process.argv[2] ?? 80);
/** Long enough to fill a run's window of history. */
const WARM_UP = Math.min(ROUNDS, 20);
/** A model thinks for far longer than this between two calls. Meanwhile the last outcome is reported. */
const THINKING_MS = 60;
const TASK = "Read the notes, and tell me what they say.";

const folder = realpathSync(mkdtempSync(join(tmpdir(), "sayso-bench-")));
let notes = 0;

/** No two calls are alike, so that no cache helps the guard. */
function newNote(): string {
  const path = join(folder, `note-${7_000 + notes++ * 13}.txt`);
  writeFileSync(path, `Note ${notes}.`);
  return path;
}

/** Each contender's median time. They take turns, and one may return work that follows it and is not timed. */
async function race<Name extends string>(
  contenders: Record<Name, (path: string) => Promise<unknown>>,
): Promise<Record<Name, number>> {
  const entries = Object.entries<(path: string) => Promise<unknown>>(contenders).map(([name, work]) => ({
    name,
    work,
    times: [] as number[],
  }));
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    for (const { work, times } of round % 2 ? entries : entries.toReversed()) {
      const path = newNote();
      const start = performance.now();
      const after = await work(path);
      if (round >= 0) times.push(performance.now() - start);
      if (typeof after === "function") await after();
      await sleep(THINKING_MS);
    }
  }
  const medians = entries.map(({ name, times }) => [name, median(times)]);
  return Object.fromEntries(medians);
}

const environmentOf = ({ options }: Sayso): Record<string, string> => ({
  SAYSO_URL: options.url ?? "",
  SAYSO_KEY: options.key ?? "",
});

async function measureHook(sayso: Sayso): Promise<void> {
  const [empty, transcript] = [join(folder, "empty.mjs"), join(folder, "transcript.jsonl")];
  const line = (content: unknown): string => `${JSON.stringify({ type: "user", message: { content } })}\n`;
  writeFileSync(empty, "");
  writeFileSync(transcript, line(TASK) + line([{ type: "tool_result", content: "word ".repeat(1_000) }]).repeat(200));
  const node = async (args: string[], input = ""): Promise<string> => {
    const child = spawn(process.execPath, args, { env: environmentOf(sayso) as NodeJS.ProcessEnv });
    child.stdin.on("error", () => {}).end(input);
    return (await Promise.all([text(child.stdout), once(child, "close")]))[0];
  };
  const run = sayso.run({ service: "claude-code", task: TASK });
  const description = `Claude Code's Read tool. Project folder: ${folder}`;
  const times = await race({
    empty: () => node([empty]),
    request: (file_path) => run.submit({ tool: "Read", args: { file_path }, description }, randomUUID()),
    async hook(file_path) {
      const event = {
        session_id: "bench",
        cwd: folder,
        transcript_path: transcript,
        tool_name: "Read",
        tool_input: { file_path },
        tool_use_id: randomUUID(),
      };
      const output = await node(["dist/sayso.js", "hook", "claude-code", "--wait", "20"], JSON.stringify(event));
      if (!output.includes('"allow"')) throw new Error(`The hook did not allow a read: ${output}`);
    },
  });
  const { empty: start, request, hook } = times;
  console.log("| Empty Node script | Request | Hook | Hook ÷ (script + request) |\n|---|---|---|---|");
  console.log(
    `| ${[start, request, hook].map((ms) => `${ms.toFixed(1)} ms`).join(" | ")} | ${(hook / (start + request)).toFixed(2)} |\n`,
  );
}

async function measureProxy(sayso: Sayso): Promise<void> {
  const server = ["node_modules/@modelcontextprotocol/server-filesystem/dist/index.js", folder];
  const connect = async (args: string[]): Promise<Client> => {
    const client = new Client({ name: "bench", version: "1" });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args, env: environmentOf(sayso), stderr: "ignore" }),
    );
    return client;
  };
  const bare = await connect(server);
  const guarded = await connect([
    "dist/sayso.js",
    "mcp",
    "--service",
    "files",
    "--task",
    TASK,
    "--",
    process.execPath,
    ...server,
  ]);
  try {
    const tool = "read_text_file";
    const [{ tools }] = await Promise.all([bare.listTools(), guarded.listTools()]);
    const listed = tools.find(({ name }) => name === tool);
    const read = async (client: Client, path: string): Promise<void> => {
      const result = await client.callTool({ name: tool, arguments: { path } });
      if (result.isError) throw new Error(`A read failed: ${JSON.stringify(result.content)}`);
    };
    const run = sayso.run({ service: "files", task: TASK });
    const { direct, request, proxied } = await race({
      direct: (path) => read(bare, path),
      async request(path) {
        const grant = await run.permit({
          tool,
          args: { path },
          description: listed?.description,
          schema: listed?.inputSchema,
        });
        return () => run.report(grant, true, `Note ${notes}.`);
      },
      proxied: (path) => read(guarded, path),
    });
    const added = proxied - direct - request;
    console.log(
      "| Call without the proxy | Request | Call through it | The proxy's own | Of the request |\n|---|---|---|---|---|",
    );
    console.log(
      `| ${[direct, request, proxied, added].map((ms) => `${ms.toFixed(1)} ms`).join(" | ")} | ${((100 * added) / request).toFixed(0)}% |`,
    );
  } finally {
    await Promise.all([bare.close(), guarded.close()]);
  }
}

await withServer(async (app, sayso) => {
  await measureHook(sayso);
  // Each read is routed in full, but an Ask about one of these never-listed paths does not stop the timing.
  await changeService(app, OWNER, "files", { mode: "shadow" });
  await measureProxy(sayso);
}).finally(() => rmSync(folder, { recursive: true }));
