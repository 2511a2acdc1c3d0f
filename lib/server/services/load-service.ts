import { LRUCache } from "lru-cache";
import { DEFAULT_SETTINGS, type ServiceSettings } from "@/lib/contract/services";
import type { ModelProfile } from "@/lib/contract/worker";
import type { Calibration } from "@/lib/domain/calibration/chance";
import type { Ontology } from "@/lib/domain/reversibility/ontology";
import { parseOntology } from "@/lib/domain/reversibility/parse";
import { FALLBACK_PRESETS } from "@/lib/domain/scores";
import type { Tx } from "../db/client";

export interface LoadedService {
  name: string;
  version: number;
  settings: ServiceSettings;
  ontology: Ontology;
  calibration: Calibration | null;
}

export interface ServiceHead {
  version: number;
  calibrationVersion: number;
  createdAt: Date;
}

const parsed = new LRUCache<string, LoadedService>({ max: 1_000 });

export function settingsOf(stored: unknown): ServiceSettings {
  return { ...DEFAULT_SETTINGS, ...(stored as Partial<ServiceSettings>) };
}

export function calibrationOf(stored: string | null): Calibration | null {
  return stored === null ? null : (JSON.parse(stored) as Calibration);
}

export function tauInForce(settings: ServiceSettings, profile: ModelProfile): number {
  return settings.tau ?? (profile.presets ?? FALLBACK_PRESETS).balanced;
}

/** The service as it stands, created if it is new. Its version is always read, so a change applies to the next action. */
export async function loadService(tx: Tx, name: string): Promise<LoadedService> {
  const [head] = await tx.$queryRaw<ServiceHead[]>`-- prepared
    SELECT version, "calibrationVersion", "createdAt" FROM "Service" WHERE name = ${name}`;
  if (head) return serviceAt(tx, name, head);
  await tx.service.createMany({ data: { name }, skipDuplicates: true });
  return loadService(tx, name);
}

/** The service at a version that was just read, or a later one. */
export async function serviceAt(tx: Tx, name: string, head: ServiceHead): Promise<LoadedService> {
  const keyOf = ({ version, calibrationVersion, createdAt }: ServiceHead): string =>
    `${createdAt.getTime()} ${version} ${calibrationVersion} ${name}`;
  const known = parsed.get(keyOf(head));
  if (known) return known;
  const row = await tx.service.findUniqueOrThrow({ where: { name } });
  const service = {
    name,
    version: row.version,
    settings: settingsOf(row.settings),
    ontology: parseOntology(row.ontology),
    calibration: calibrationOf(row.calibration),
  };
  parsed.set(keyOf(row), service);
  return service;
}
