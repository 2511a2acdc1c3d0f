import { useSyncExternalStore } from "react";

const DEFAULTS = { shortcuts: true, notifications: false };

function subscribe(changed: () => void): () => void {
  addEventListener("storage", changed);
  return () => removeEventListener("storage", changed);
}

/** A switch that this browser keeps, in step across its tabs. */
export function usePreference(name: keyof typeof DEFAULTS): [boolean, (on: boolean) => void] {
  const key = `sayso.${name}`;
  const stored = useSyncExternalStore(
    subscribe,
    () => localStorage.getItem(key),
    () => null,
  );
  const set = (on: boolean): void => {
    localStorage.setItem(key, on ? "on" : "off");
    // The browser tells only the other tabs.
    dispatchEvent(new StorageEvent("storage", { key }));
  };
  return [stored === null ? DEFAULTS[name] : stored === "on", set];
}
