import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Sayso } from "@/lib/client";
import { readConfig } from "@/lib/server/config";
import { leaveRoomForHistory } from "@/lib/server/demo/backdate";
import { type ServerOptions, startServer } from "@/lib/server/start-server";
import { closeOnSignal } from "../shutdown";
import { say } from "../terminal";
import { buildHistory } from "./history";
import { runLiveAgent } from "./live-agent";
import { addAgent, addPeople, addServices } from "./set-up";

const NOTICE = "Sample data. The agents, their tasks and the past reviews are made up. The guard's routes are real.";

export async function runDemo(options: ServerOptions, days: number): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "sayso-demo-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  const stopping = new AbortController();
  let close = async (): Promise<void> => {};
  // Before the slow start, so that an early Ctrl+C removes the folder too.
  closeOnSignal(() => close());

  say("Starting the demo on throw-away data…");
  const config = readConfig({ ...process.env, SAYSO_DATA: folder, DATABASE_URL: undefined, SAYSO_NOTICE: NOTICE });
  const server = await startServer(config, options);
  const { app, address } = server;
  const work: Promise<unknown>[] = [];
  close = async () => {
    stopping.abort();
    await Promise.all(work);
    await server.close();
  };

  await leaveRoomForHistory(app);
  const people = await addPeople(app);
  await addServices(app);
  const [sample, own] = [await addAgent(app, "sample-agent"), await addAgent(app, "your-agent")];
  console.log(
    [
      `The Sayso demo is running at ${address}`,
      "",
      "Sign in as:",
      ...people.map(({ role, email, password }) => `  ${role.padEnd(10)}${email.padEnd(22)}${password}`),
      "",
      "Connect an agent of your own with:",
      `  SAYSO_URL=${address} SAYSO_KEY=${own.key}`,
      "",
      "Ctrl+C stops the demo and deletes its data.",
      "",
    ].join("\n"),
  );

  const { signal } = stopping;
  work.push(runLiveAgent(new Sayso({ url: address, key: sample.key, signal })));
  if (days === 0) return;
  say(`Routing ${days} days of sample history in the background. The metrics fill in as it goes.`);
  work.push(
    buildHistory(app, days, signal).then(
      (actions) => signal.aborted || say(`The sample history is complete, with ${actions} actions: ${app.url}/metrics`),
      (error: Error) => signal.aborted || say(`The sample history stopped short: ${error.message}`),
    ),
  );
}
