import { usePathname } from "next/navigation";
import { useSyncExternalStore } from "react";

const MOVED = "sayso:moved";

function subscribe(moved: () => void): () => void {
  addEventListener(MOVED, moved);
  return () => removeEventListener(MOVED, moved);
}

/** The action whose address is open. Next.js follows the address late, and a quick second key would miss. */
export function useOpenId(): string | undefined {
  const followed = usePathname();
  const pathname = useSyncExternalStore(
    subscribe,
    () => (location.pathname.startsWith("/inbox") ? location.pathname : followed),
    () => followed,
  );
  const [, page, id] = pathname.split("/");
  return (page === "inbox" && id) || undefined;
}

/**
 * Opens an action, or the list alone, and keeps the filters. Next.js follows the address without asking the server.
 * One card replaces another in the browser's history, so that Back leaves the queue in one step.
 */
export function showAction(id: string | undefined, { replace = /^\/inbox\/./.test(location.pathname) } = {}): void {
  const address = `/inbox${id ? `/${id}` : ""}${location.search}`;
  if (replace) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
  dispatchEvent(new Event(MOVED));
}
