import { readFile } from "node:fs/promises";
import { SaysoError } from "@/lib/contract/errors";
import { type Pack, type PackChoice, pack, type StoredOntology } from "@/lib/contract/ontology";
import { packagePath } from "@/lib/guard/package-path";
import { type Actor, authorize } from "../actor";
import type { Store } from "../app";
import { reviseService } from "../services/revise-service";
import { viewOntology } from "./stored-ontology";

const read = (file: string): Promise<string> => readFile(packagePath("ontologies", file), "utf8");

export async function listPacks(actor: Actor): Promise<{ items: Pack[] }> {
  authorize(actor, "browse");
  const listed = pack
    .omit({ source: true })
    .array()
    .parse(JSON.parse(await read("packs.json")));
  return {
    items: await Promise.all(listed.map(async (each) => ({ ...each, source: await read(`${each.name}.onto`) }))),
  };
}

/** Replaces the service's ontology, policy and limits with a pack's, as one version. */
export async function applyPack(
  store: Store,
  actor: Actor,
  name: string,
  { pack: wanted, version }: PackChoice,
): Promise<StoredOntology> {
  authorize(actor, "administer", { service: name });
  const { items } = await listPacks(actor);
  const chosen = items.find((each) => each.name === wanted);
  if (!chosen)
    throw new SaysoError("invalid", `pack: must be one of ${items.map((each) => each.name).join(", ")}`, {
      field: "pack",
    });
  const { policy, budget, source } = chosen;
  return viewOntology(
    await reviseService(store, actor, name, version, ({ settings }) => ({
      settings: { ...settings, policy, budget },
      ontology: source,
    })),
  );
}
