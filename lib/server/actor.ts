import { SaysoError } from "@/lib/contract/errors";
import { may, type Permission, type Role, rolesWith } from "@/lib/domain/roles";

/** Whoever a use case acts for: a signed-in person, or a key. */
export interface Actor {
  id: string;
  name: string;
  role: Role;
  /** Empty means all. */
  services: string[];
  personas: string[];
  /** For an action that names none. */
  persona: string;
}

export const DEFAULT_PERSONA = "default";

export function unlimitedActor(id: string, name: string, role: Role): Actor {
  return { id, name, role, services: [], personas: [], persona: DEFAULT_PERSONA };
}

/** Sayso's own background work. */
export const SYSTEM = unlimitedActor("system", "Sayso", "admin");
/** Whoever can read the data folder or holds the database's address. */
export const OWNER = unlimitedActor("owner", "command line", "admin");

export function reachesService(actor: Actor, service: string): boolean {
  return actor.services.length === 0 || actor.services.includes(service);
}

/** Throws unless the actor's role has the permission, and its scope takes in what is named. */
export function authorize(
  actor: Actor,
  permission: Permission,
  scope: { service?: string; persona?: string } = {},
): void {
  if (!may(actor.role, permission)) {
    throw new SaysoError(
      "forbidden",
      `This takes the role ${rolesWith(permission).join(" or ")}, and yours is ${actor.role}.`,
    );
  }
  if (scope.service !== undefined && !reachesService(actor, scope.service)) {
    throw new SaysoError("forbidden", `You are limited to the services ${actor.services.join(", ")}.`);
  }
  if (scope.persona !== undefined && actor.personas.length > 0 && !actor.personas.includes(scope.persona)) {
    throw new SaysoError("forbidden", `You are limited to the personas ${actor.personas.join(", ")}.`);
  }
}

/** For what belongs to the whole install, which a limited admin could use to widen their own reach. */
export function authorizeInstall(actor: Actor): void {
  authorize(actor, "administer");
  if (actor.services.length > 0 || actor.personas.length > 0) {
    throw new SaysoError("forbidden", "This takes an admin who is not limited to services or personas.");
  }
}

/** A `where` clause for the rows that the actor may see, of one service if it is named. */
export function serviceScope(actor: Actor, service?: string): { service?: string | { in: string[] } } {
  if (service !== undefined) return { service: reachesService(actor, service) ? service : { in: [] } };
  return actor.services.length > 0 ? { service: { in: actor.services } } : {};
}
