import type { Status } from "@/lib/domain/status";

/** One message of `GET /api/v1/events`. It only says what to fetch again: the table is the truth. */
export interface Change {
  type: "action" | "service" | "memory" | "presence" | "destination";
  /** The action's id, or the name of the service or persona. */
  id: string;
  service?: string;
  status?: Status;
  /** For presence: who is looking at the action. */
  viewer?: string;
}
