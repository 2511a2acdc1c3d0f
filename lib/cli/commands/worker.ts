import { type Command, InvalidArgumentError, Option } from "commander";
import { type BackendName, backendName } from "@/lib/contract/worker";
import { DEFAULT_SURE } from "@/lib/guard/cascade";
import { DEVICE_CHOICES } from "@/lib/guard/language/device";
import type { BackendOptions } from "@/lib/guard/load-backends";
import type { WorkerReady } from "@/lib/guard/supervisor";
import { isLoopback, listen } from "@/lib/guard/transport";
import { createWorkerServer } from "@/lib/guard/worker";
import { type ListenOptions, withListenOptions } from "../listen-options";
import { downloadBar, say } from "../terminal";

interface Options extends ListenOptions, Omit<BackendOptions, "openai" | "onProgress"> {
  backend: BackendName;
  openaiUrl?: string;
  openaiModel?: string;
  openaiFile?: string;
}

function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number, 1 or more.");
  return Number(text);
}

function parseSure(text: string): number {
  if (!(Number(text) > 0 && Number(text) <= 1)) throw new InvalidArgumentError("It must be above 0, and at most 1.");
  return Number(text);
}

function parseUrl(text: string): string {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text))
    throw new InvalidArgumentError("It must be an address such as http://127.0.0.1:8000/v1.");
  const url = text.replace(/\/+$/, "");
  return new URL(url).pathname === "/" ? `${url}/v1` : url;
}

async function work({ port, host, backend, openaiUrl, openaiModel, openaiFile, ...options }: Options): Promise<void> {
  const token = process.env.SAYSO_WORKER_TOKEN || undefined;
  if (!token && !isLoopback(host)) throw new Error(`Set SAYSO_WORKER_TOKEN before binding the worker to ${host}.`);
  if (process.send) {
    // A supervised worker outlasts Ctrl+C, so that its server can finish what is in flight, but never its server.
    process.on("SIGINT", () => {});
    process.once("disconnect", () => process.kill(process.pid, "SIGKILL"));
  }
  const { loadBackends } = await import("@/lib/guard/load-backends");
  const key = process.env.SAYSO_OPENAI_KEY || undefined;
  const openai = openaiUrl ? { url: openaiUrl, key, model: openaiModel, file: openaiFile } : undefined;
  const backends = await loadBackends({ ...options, openai, onProgress: downloadBar() });
  if (!backends[backend]) throw new Error(`The ${backend} back end needs a model: give --model or --openai-url.`);
  for (const [name, { profile, device, deviceReason }] of Object.entries(backends)) {
    // A server names its own compact guard as it starts.
    if (process.send && name === "compact") continue;
    say(`${name}: ${profile.model}${device ? `, device ${device}` : ""}. ${deviceReason ?? ""}`.trim());
  }
  const url = await listen(createWorkerServer(backends, backend, token), port, host);
  console.log(`The guard worker is running at ${url}`);
  process.send?.({ url } satisfies WorkerReady);
}

export function register(program: Command): void {
  const command = withListenOptions(program.command("worker").description("run the guard alone"), 3100).action(work);
  // Each has a variable, so that it also reaches the worker that `sayso serve` starts.
  const options = {
    SAYSO_LANGUAGE_MODEL: new Option("--model <folder>", "an exported language model"),
    SAYSO_DEVICE: new Option("--device <device>", "where it runs").choices(DEVICE_CHOICES).default("auto"),
    SAYSO_BATCH: new Option("--batch <n>", "its snapshots to a pass (default: 8 on CUDA, else 1)").argParser(
      parseCount,
    ),
    SAYSO_OPENAI_URL: new Option("--openai-url <url>", "an OpenAI-compatible server").argParser(parseUrl),
    SAYSO_OPENAI_MODEL: new Option("--openai-model <name>", "its model, if it has several"),
    SAYSO_OPENAI_FILE: new Option("--openai-file <path>", "that model's sayso.json, if it was tuned"),
    SAYSO_CASCADE_SURE: new Option("--sure <p>", "the probability at which the cascade trusts the compact guard")
      .argParser(parseSure)
      .default(DEFAULT_SURE),
    SAYSO_QUEUE: new Option("--queue <n>", "snapshots that may wait for a back end")
      .argParser(parseCount)
      .default(4096),
    SAYSO_BACKEND: new Option("--backend <name>", "for requests that name none")
      .choices(backendName.options)
      .default("compact"),
  };
  for (const [variable, option] of Object.entries(options))
    command.addOption(process.env[variable] === "" ? option : option.env(variable));
}
