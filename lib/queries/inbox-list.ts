/** The inbox as one reader sees it. Rows keep their places, and leave only when the reader clears them. */
export interface InboxList {
  ids: string[];
  /** Those of `ids` that no longer wait. */
  settled: ReadonlySet<string>;
}

export const NO_ASKS: InboxList = { ids: [], settled: new Set() };

export function withArrivals(list: InboxList, arrivals: string[]): InboxList {
  const ids = [...new Set([...list.ids, ...arrivals])];
  return ids.length === list.ids.length ? list : { ...list, ids };
}

export function withSettled(list: InboxList, settled: string[]): InboxList {
  const held = new Set(list.ids);
  const newly = settled.filter((id) => held.has(id) && !list.settled.has(id));
  return newly.length === 0 ? list : { ...list, settled: new Set([...list.settled, ...newly]) };
}

export function withoutSettled({ ids, settled }: InboxList): InboxList {
  return { ...NO_ASKS, ids: ids.filter((id) => !settled.has(id)) };
}

export function waitingIn(list: InboxList): string[] {
  return withoutSettled(list).ids;
}

/** The next Ask that waits, going round to the top after the last. */
export function nextWaiting({ ids, settled }: InboxList, after: string): string | undefined {
  const at = ids.indexOf(after);
  return [...ids.slice(at + 1), ...ids.slice(0, Math.max(0, at))].find((id) => !settled.has(id));
}
