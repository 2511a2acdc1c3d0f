import type { Change } from "@/lib/contract/changes";

type Listener = (change: Change, fromHere: boolean) => void;

/** Tells waiters and inboxes that something was committed. A lost message only delays them. */
export class Bus {
  private readonly listeners = new Set<Listener>();

  /** Call it after the commit. */
  publish(change: Change, fromHere = true): void {
    for (const listener of this.listeners) listener(change, fromHere);
  }

  /** Returns the function that unsubscribes. */
  subscribe(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}
