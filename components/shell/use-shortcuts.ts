import { useEffect, useEffectEvent } from "react";
import { usePreference } from "@/components/ui/use-preference";

const TAKES_KEYS = 'input:not([type="checkbox"], [type="radio"]), textarea, select, [role="dialog"]';

/** Single-key shortcuts. They rest while the reader types, holds a key down, or has switched them off. */
export function useShortcuts(handlers: Record<string, (() => void) | false | undefined>): void {
  const [enabled] = usePreference("shortcuts");
  const onKey = useEffectEvent((event: KeyboardEvent): void => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (event.target instanceof Element && event.target.closest(TAKES_KEYS)) return;
    const handler = handlers[event.key.toLowerCase()];
    if (!handler) return;
    event.preventDefault();
    handler();
  });
  useEffect(() => {
    if (!enabled) return;
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, [enabled]);
}
