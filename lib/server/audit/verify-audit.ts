import type { AuditReport } from "@/lib/contract/operations";
import { type Actor, authorizeInstall } from "../actor";
import type { Store } from "../app";
import { CHAIN_START, chainHead, chainPages, linkAfter } from "./chain";
import { sealEvents } from "./seal-events";

/** Recomputes the chain. `knownHash` is a head that was noted elsewhere, and shows a chain that was rewritten whole. */
export async function verifyAudit(store: Store, actor: Actor, knownHash?: string): Promise<AuditReport> {
  authorizeInstall(actor);
  await sealEvents(store);
  const head = await chainHead(store.db);
  let link = CHAIN_START;
  let seen = knownHash === undefined || knownHash === link.hash;
  const report = (problem: string | null): AuditReport => ({
    intact: problem === null,
    problem,
    events: link.position,
    head: link.hash,
  });
  for await (const page of chainPages(store.db, head)) {
    for (const event of page) {
      const next = linkAfter(link, event);
      if (Number(event.position) !== next.position) return report(`Event ${next.position} is missing.`);
      if (event.hash !== next.hash) return report(`Event ${next.position} (${event.type}) was changed.`);
      link = next;
      seen ||= link.hash === knownHash;
    }
  }
  if (link.hash !== head.hash)
    return report(`The log ends at event ${link.position}, and should end at ${head.position}.`);
  return report(seen ? null : "The hash that you gave is not in the chain, so the log was rewritten or cut short.");
}
