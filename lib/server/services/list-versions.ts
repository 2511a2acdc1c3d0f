import type { ServiceVersion, VersionPage } from "@/lib/contract/services";
import type { Actor } from "../actor";
import type { Store } from "../app";
import { findService } from "./find-service";
import { settingsOf } from "./load-service";

const PAGE = 10;

interface Row {
  version: number;
  by: string;
  at: Date;
  settings: unknown;
  ontology: string;
}

function viewVersion(row: Row, previous?: Row): ServiceVersion {
  return {
    version: row.version,
    by: row.by,
    at: row.at.toISOString(),
    settings: settingsOf(row.settings),
    before: previous ? settingsOf(previous.settings) : null,
    ontologyChanged: previous !== undefined && previous.ontology !== row.ontology,
  };
}

export async function listVersions({ db }: Store, actor: Actor, name: string, cursor?: number): Promise<VersionPage> {
  const service = await findService(db, actor, "administer", name);
  // Version 1 is stored only with the first change.
  const rows: Row[] =
    service.version === 1
      ? [{ version: 1, by: "Sayso", at: service.createdAt, settings: service.settings, ontology: "" }]
      : await db.serviceVersion.findMany({
          where: { service: name, version: { lte: cursor } },
          orderBy: { version: "desc" },
          take: PAGE + 1,
        });
  return {
    items: rows.slice(0, PAGE).map((row, index) => viewVersion(row, rows[index + 1])),
    next: rows[PAGE]?.version.toString() ?? null,
  };
}
