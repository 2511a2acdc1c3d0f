import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { Change } from "@/lib/contract/changes";

/** A burst of changes causes one fetch. */
const GATHER_MS = 250;
/** Without a word or a heartbeat for this long, the stream is taken for dead. */
const SILENCE_MS = 25_000;
const RETRY_MS = 3_000;

const listeners = new Set<(change: Change) => void>();

/** Hears each change as it arrives. Returns the function that stops. */
export function onChange(listener: (change: Change) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Set as a query's `meta`, to fetch it again after each change that `when` accepts. */
export function live(when: (change: Change) => boolean): { live: typeof when } {
  return { live: when };
}

/** Holds the console's one event stream, and returns whether it is connected. */
export function useLiveChanges(): boolean {
  const client = useQueryClient();
  const [connected, setConnected] = useState(true);

  useEffect(() => {
    let source: EventSource;
    let changes: Change[] = [];
    let refreshing = false;
    let watchdog: ReturnType<typeof setTimeout>;

    // One round at a time: a fetch that is restarted by every change would never finish on a busy server.
    const refresh = async (): Promise<void> => {
      refreshing = true;
      while (changes.length > 0) {
        await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
        const batch = changes;
        changes = [];
        await client.invalidateQueries({
          predicate: ({ meta }) =>
            typeof meta?.live === "function" && batch.some(meta.live as (change: Change) => boolean),
        });
      }
      refreshing = false;
    };
    const refreshAll = (): void =>
      void client.invalidateQueries({ predicate: ({ meta }) => meta?.live !== undefined }, { cancelRefetch: false });
    const reconnectIn = (ms: number): void => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => {
        source.close();
        // While the stream is down, this makes the console poll.
        refreshAll();
        connect();
      }, ms);
    };
    const connect = (): void => {
      source = new EventSource("/api/v1/events");
      reconnectIn(SILENCE_MS);
      source.onopen = () => {
        setConnected(true);
        refreshAll();
      };
      source.onerror = () => {
        setConnected(false);
        source.close();
        reconnectIn(RETRY_MS);
      };
      source.addEventListener("heartbeat", () => reconnectIn(SILENCE_MS));
      source.onmessage = ({ data }: MessageEvent<string>) => {
        const change = JSON.parse(data) as Change;
        for (const listener of listeners) listener(change);
        // Who is looking changes nothing that is stored.
        if (change.type === "presence") return;
        changes.push(change);
        if (!refreshing) void refresh();
      };
    };
    connect();
    return () => {
      clearTimeout(watchdog);
      source.close();
    };
  }, [client]);

  return connected;
}
