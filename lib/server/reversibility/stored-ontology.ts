import { SaysoError } from "@/lib/contract/errors";
import type { OntologyChange, StoredOntology } from "@/lib/contract/ontology";
import { checkOntology } from "@/lib/domain/reversibility/parse";
import { type Actor, authorize } from "../actor";
import type { Store } from "../app";
import type { Service } from "../db/generated/client";
import { reviseService } from "../services/revise-service";

export function viewOntology({ name, version, ontology }: Service): StoredOntology {
  return { service: name, version, source: ontology };
}

export async function getOntology({ db }: Store, actor: Actor, name: string): Promise<StoredOntology> {
  authorize(actor, "browse", { service: name });
  const row = await db.service.findUnique({ where: { name } });
  if (!row) throw new SaysoError("not_found", `There is no service ${name}.`);
  return viewOntology(row);
}

/** It is checked before anything is written, so a bad save leaves the old version in force. */
export async function saveOntology(
  store: Store,
  actor: Actor,
  name: string,
  { source, version }: OntologyChange,
): Promise<StoredOntology> {
  authorize(actor, "administer", { service: name });
  const [error] = checkOntology(source).errors;
  if (error) {
    const { line, column, message } = error;
    throw new SaysoError("invalid", `source: line ${line}, column ${column}: ${message}`, {
      field: "source",
      line,
      column,
    });
  }
  return viewOntology(
    await reviseService(store, actor, name, version, ({ settings }) => ({ settings, ontology: source })),
  );
}
