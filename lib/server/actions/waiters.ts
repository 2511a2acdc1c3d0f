import type { Store } from "../app";

/** The long polls that this server holds. */
export class Waiters {
  private readonly waiting = new Map<string, Set<() => void>>();

  constructor(private readonly store: Store) {
    store.bus.subscribe(({ type, id, status }) => {
      if (type === "action" && status !== "pending") this.wake(id);
    });
  }

  /** Calls `wake` when the action may have changed. Returns the function that stops watching. */
  watch(id: string, wake: () => void): () => void {
    const wakers = this.waiting.get(id) ?? new Set();
    this.waiting.set(id, wakers.add(wake));
    return () => {
      if (wakers.delete(wake) && wakers.size === 0) this.waiting.delete(id);
    };
  }

  /** Catches what a lost notification missed, with one query for all waiters. */
  async recheck(): Promise<void> {
    if (this.waiting.size === 0) return;
    const settled = await this.store.db.$queryRaw<{ id: string }[]>`
      SELECT id FROM "Action" WHERE id = ANY(${[...this.waiting.keys()]}::text[]) AND (status <> 'pending' OR "expiresAt" <= now())`;
    for (const { id } of settled) this.wake(id);
  }

  wakeAll(): void {
    for (const id of this.waiting.keys()) this.wake(id);
  }

  private wake(id: string): void {
    for (const wake of this.waiting.get(id) ?? []) wake();
  }
}
