import { type Actor, authorizeInstall } from "../actor";
import type { Store } from "../app";
import { chainHead, chainPages, eventFields } from "./chain";
import { sealEvents } from "./seal-events";

/** The audit log as JSON Lines, oldest first, with all that it takes to check the chain elsewhere. */
export async function exportAudit(store: Store, actor: Actor): Promise<AsyncIterable<string>> {
  authorizeInstall(actor);
  await sealEvents(store);
  const pages = chainPages(store.db, await chainHead(store.db));
  return (async function* () {
    for await (const page of pages) {
      yield page
        .map(
          (event) =>
            `${JSON.stringify({ position: Number(event.position), ...eventFields(event), hash: event.hash })}\n`,
        )
        .join("");
    }
  })();
}
