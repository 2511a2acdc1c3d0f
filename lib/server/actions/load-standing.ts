import type { Tx } from "../db/client";
import type { Denial } from "../memory/consult-memory";
import { type HeldPersona, loadPersona, type PersonaHead, personaAt } from "../memory/load-persona";
import { type LoadedService, loadService, type ServiceHead, serviceAt } from "../services/load-service";

/** How an action's service, persona and run stand at this moment. */
export interface Standing {
  service: LoadedService;
  persona: HeldPersona;
  /** A denial holds for its whole run, under whichever persona the agent goes on. */
  denials: Denial[];
  /** The guard's state after the run's last action that ran. A failed guard leaves the state as it was. */
  runState: unknown;
}

type Sent<Head> = (Omit<Head, "createdAt"> & { createdAt: string }) | null;

interface Found {
  service: Sent<ServiceHead>;
  persona: Sent<PersonaHead>;
  denials: Denial[] | null;
  runState: string | null;
}

/** One statement, as every action pays for it twice. It creates the service and the persona if they are new. */
export async function loadStanding(
  tx: Tx,
  names: { service: string; persona: string; runId: string },
): Promise<Standing> {
  const [{ found }] = await tx.$queryRaw<[{ found: string }]>`-- prepared
    SELECT json_build_object(
      'service', (SELECT head FROM (
        SELECT version, "calibrationVersion", "createdAt" FROM "Service" WHERE name = ${names.service}) AS head),
      'persona', (SELECT head FROM (
        SELECT version, preset, "createdAt" FROM "Persona" WHERE name = ${names.persona}) AS head),
      'denials', (SELECT json_agg(denial) FROM (
        SELECT id, digest, tool, owner, note, body, "actionId" FROM "MemoryItem"
        WHERE "runId" = ${names.runId} AND effect = 'deny' AND "revokedAt" IS NULL
          AND ("expiresAt" IS NULL OR "expiresAt" > clock_timestamp())
        ORDER BY seq DESC) AS denial),
      'runState', (SELECT "runState" FROM "Action"
        WHERE "runId" = ${names.runId} AND step IS NOT NULL AND "runState" IS NOT NULL ORDER BY seq DESC LIMIT 1)
    )::text AS found`;
  const { service, persona, denials, runState } = JSON.parse(found) as Found;
  return {
    service: await (service
      ? serviceAt(tx, names.service, { ...service, createdAt: new Date(service.createdAt) })
      : loadService(tx, names.service)),
    persona: await (persona
      ? personaAt(tx, names.persona, { ...persona, createdAt: new Date(persona.createdAt) })
      : loadPersona(tx, names.persona)),
    denials: denials ?? [],
    runState: runState === null ? undefined : JSON.parse(runState),
  };
}
