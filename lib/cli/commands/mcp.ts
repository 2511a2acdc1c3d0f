import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import { Sayso } from "@/lib/client/sayso";
import { Gate } from "../mcp/gate";
import { McpProxy } from "../mcp/proxy";
import { commandUpstream, eachLine, httpUpstream, type UpstreamEvents } from "../mcp/upstream";
import { parseSeconds } from "../seconds-option";
import { closeOnSignal } from "../shutdown";
import { say } from "../terminal";

/** A hung Sayso does not keep the proxy alive. */
const CLOSE_MS = 2_000;

interface Flags {
  service: string;
  url?: string;
  header?: string[];
  persona?: string;
  task?: string;
  taskFile?: string;
  hold: number;
}

function headersOf(lines: string[] = []): Record<string, string> {
  return Object.fromEntries(
    lines.map((line) => {
      const [, name, value] = /^([\w-]+): *(.+)$/.exec(line) ?? [];
      if (!name || !value) throw new Error("--header takes the form 'Name: value'.");
      return [name, value];
    }),
  );
}

/** The file is read for each call, so that the task can change while the proxy runs. */
function currentTask({ task, taskFile }: Flags): string | undefined {
  try {
    return taskFile ? readFileSync(taskFile, "utf8").trim() : (task ?? process.env.SAYSO_TASK);
  } catch {
    say(`Cannot read ${taskFile}, so this call has no task.`);
    return undefined;
  }
}

async function proxy(command: string[], flags: Flags): Promise<void> {
  const { service, persona, url, hold } = flags;
  if (command.length > 0 === (url !== undefined)) throw new Error("Name one MCP server: a command after --, or --url.");
  if (url !== undefined && !(/^https?:/i.test(url) && URL.canParse(url)))
    throw new Error(`--url: ${url} is not an HTTP address.`);
  const gate = new Gate(new Sayso({ service, persona }), hold);
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => {
    const inOrder = async (): Promise<void> => {
      await Promise.race([relay.cancelHeld(), sleep(CLOSE_MS)]);
      await upstream.close();
      relay.abandonRunning();
      await Promise.race([gate.close(), sleep(CLOSE_MS)]);
    };
    closing ??= inOrder();
    return closing;
  };
  const end = (error?: Error): void => {
    if (closing) return;
    if (error) say(`sayso: ${error.message}`);
    void close().finally(() => process.stdout.write("", () => process.exit(error ? 1 : 0)));
  };
  const events: UpstreamEvents = { onLine: (line) => relay.fromServer(line), onEnd: end };
  const upstream =
    url === undefined
      ? commandUpstream(command, events)
      : await httpUpstream(new URL(url), headersOf(flags.header), events);
  const relay = new McpProxy({
    gate,
    upstream,
    task: () => currentTask(flags),
    toClient: (line) => process.stdout.write(`${line}\n`),
  });
  eachLine(process.stdin, (line) => relay.fromClient(line));
  process.stdin.once("end", () => end());
  process.stdout.on("error", () => end());
  closeOnSignal(close);
}

export function register(program: Command): void {
  program
    .command("mcp")
    .description("stand between an MCP client and a server, and guard each tool call")
    .argument("[command...]", "the server's command, after --")
    .requiredOption("--service <name>", "the service that the calls belong to")
    .option("--url <address>", "a streamable-HTTP server, in place of a command")
    .option("--header <lines...>", "'Name: value', to send to that server")
    .option("--persona <name>", "whose memory applies")
    .option("--task <text>", "what the agent is meant to do; by default SAYSO_TASK")
    .option("--task-file <file>", "a file that holds the task, read for each call")
    .option("--hold <seconds>", "how long a call waits before the client is told to retry it", parseSeconds, 4)
    .action(proxy);
}
