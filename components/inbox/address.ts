import { usePathname } from "next/navigation";

/** The action whose address is open. */
export function useOpenId(): string | undefined {
  const [, page, id] = usePathname().split("/");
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
}
