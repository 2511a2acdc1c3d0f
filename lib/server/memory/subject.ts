import { readArgs } from "@/lib/contract/exact-json";
import type { Subject } from "@/lib/domain/memory/rule";
import { seenIn } from "@/lib/domain/memory/seen";
import type { Snapshot } from "@/lib/domain/snapshot";
import type { ActionRow } from "../actions/action-row";
import { callDigest } from "../digest";

/** A snapshot's action as rules see it, perhaps with other arguments. */
export function subjectOf(snapshot: Snapshot, args = snapshot.action.args, digest?: string): Subject {
  const action = { tool: snapshot.action.tool, args };
  return {
    ...action,
    service: snapshot.service,
    digest: digest ?? callDigest(snapshot.service, action),
    seen: seenIn({ ...snapshot, action }),
  };
}

/** The agent's own call, before any edit. */
export function proposedSubject(action: ActionRow, snapshot: Snapshot): Subject {
  return subjectOf(snapshot, readArgs(action.proposedArgs ?? action.args));
}
