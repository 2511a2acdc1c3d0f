import { useEffect, useState } from "react";
import { api, path } from "./api";
import { onChange } from "./live";
import { useMe } from "./session";

const BEAT_MS = 10_000;
/** Somebody who has missed two beats has left. */
const GONE_MS = 25_000;

export interface Viewer {
  name: string;
  actionId: string;
}

/** The other people who have an Ask open. */
export function useViewers(): Viewer[] {
  const me = useMe();
  const [viewers, setViewers] = useState<Viewer[]>([]);
  useEffect(() => {
    const timers = new Map<string, ReturnType<typeof setTimeout>>();
    const stop = onChange(({ type, id, viewer: name }) => {
      if (type !== "presence" || !name || name === me.name) return;
      const others = (all: Viewer[]): Viewer[] => all.filter((viewer) => viewer.name !== name);
      setViewers((all) => [...others(all), { name, actionId: id }].sort((a, b) => a.name.localeCompare(b.name)));
      clearTimeout(timers.get(name));
      timers.set(
        name,
        setTimeout(() => setViewers(others), GONE_MS),
      );
    });
    return () => {
      stop();
      for (const timer of timers.values()) clearTimeout(timer);
    };
  }, [me.name]);
  return viewers;
}

/** Says that this person is looking, while the tab is in view. */
export function useLookingAt(id: string, enabled: boolean): void {
  const me = useMe();
  useEffect(() => {
    if (!enabled) return;
    const beat = (): void => {
      // A lost beat harms nothing, and the next one makes up for it.
      if (!document.hidden) api("POST", path`/actions/${id}/presence`).catch(() => {});
    };
    const greeted = new Set([me.name]);
    // A newcomer learns at once who was here first.
    const stop = onChange((change) => {
      if (change.id !== id || !change.viewer || greeted.has(change.viewer)) return;
      greeted.add(change.viewer);
      beat();
    });
    const timer = setInterval(beat, BEAT_MS);
    document.addEventListener("visibilitychange", beat);
    beat();
    return () => {
      stop();
      clearInterval(timer);
      document.removeEventListener("visibilitychange", beat);
    };
  }, [id, enabled, me.name]);
}
