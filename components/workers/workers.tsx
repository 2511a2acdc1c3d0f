"use client";

import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Page, Panel } from "@/components/ui/page";
import { Loaded, Notice } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { Text } from "@/components/ui/text";
import type { BackendStatus, WorkerStatus } from "@/lib/contract/worker";
import { useWorkers } from "@/lib/queries/workers";

const NAMES = new Map([
  ["compact", "Compact guard"],
  ["language-model", "Language model"],
  ["openai-compatible", "OpenAI-compatible"],
  ["cascade", "Cascade"],
  ["cpu", "CPU"],
  ["cuda", "GPU (CUDA)"],
  ["remote", "Its own server"],
]);
const NONE = "–";

const named = (name: string): string => NAMES.get(name) ?? name;

function duration(milliseconds?: number): string {
  if (milliseconds === undefined) return NONE;
  return milliseconds < 1000 ? `${Math.max(1, Math.round(milliseconds))} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

function Backends({ worker, backends }: { worker: string; backends: BackendStatus[] }): ReactNode {
  return (
    <Table label={`Back ends of ${worker}`} columns={["Back end", "Model", "Device", "Queue"]}>
      {backends.map(({ name, model, device, queue }) => (
        <tr key={name} className="whitespace-nowrap">
          <td className="font-medium">{named(name)}</td>
          <td>
            <Text>{model ?? NONE}</Text>
          </td>
          <td>{device ? named(device) : NONE}</td>
          <td>{queue ? `${queue.waiting.toLocaleString("en")} of ${queue.limit.toLocaleString("en")}` : NONE}</td>
        </tr>
      ))}
    </Table>
  );
}

function Worker({ url, problem, model, backends, latency, inFlight, scored, failed }: WorkerStatus): ReactNode {
  const title = url ?? "Built-in worker";
  const figures = [
    ["Median latency", duration(latency?.medianMs)],
    ["95th percentile", duration(latency?.p95Ms)],
    ["In flight", inFlight.toLocaleString("en")],
    ["Scored", scored.toLocaleString("en")],
    ["Failed", failed.toLocaleString("en")],
  ];
  return (
    <Panel
      title={<span className="wrap-anywhere">{title}</span>}
      description={backends.length === 0 && model && <Text>{model}</Text>}
      actions={<Badge tone={problem ? "bad" : "good"}>{problem ? "Not ready" : "Ready"}</Badge>}
    >
      {problem && <Notice tone="warn">The last check failed: {problem}.</Notice>}
      <dl className="grid grid-cols-2 gap-4 sm:grid-cols-5">
        {figures.map(([name, value]) => (
          <div key={name}>
            <dt className="text-muted text-xs">{name}</dt>
            <dd className="font-semibold text-lg tabular-nums">{value}</dd>
          </div>
        ))}
      </dl>
      {backends.length > 0 && <Backends worker={title} backends={backends} />}
      {backends.map(
        ({ name, deviceReason }) =>
          deviceReason && (
            <Notice key={name} tone="warn">
              {named(name)}: <Text>{deviceReason}</Text>
            </Notice>
          ),
      )}
    </Panel>
  );
}

export function Workers(): ReactNode {
  return (
    <Page
      title="Workers"
      description="Workers run the guard. Each action goes to the least busy one that has its service's back end. Counts are since this server started."
    >
      <Loaded query={useWorkers()}>
        {(workers) => (
          <>
            {workers.every(({ problem }) => problem) && (
              <Notice tone="bad">No worker is ready, so every action waits for a reviewer.</Notice>
            )}
            {workers.map((worker) => (
              <Worker key={worker.url} {...worker} />
            ))}
          </>
        )}
      </Loaded>
    </Page>
  );
}
