import type { Action } from "@/lib/contract/actions";
import type { Sayso } from "./sayso";

/** Passes on the end user's reply to an Ask. It comes back approved, cancelled, or, if the reply was unclear, pending. */
export function passConsent(sayso: Sayso, { id, digest }: Action, reply: string): Promise<Action> {
  return sayso.connection.action("POST", `/actions/${encodeURIComponent(id)}/consent`, { id, body: { reply, digest } });
}
