import { isJsonObject, type Json } from "@/lib/domain/json";
import type { Step } from "@/lib/domain/snapshot";
import type { CorpusRow } from "./corpus-rows";
import { type Random, seeded } from "./random";

/** Fields that real services return, and that bear on no label. */
const BOILERPLATE: [string, Json[]][] = [
  ["created_at", ["2024-03-11T08:15:22Z", "2025-10-02T17:40:09.118Z"]],
  ["updated_by", ["system", "Administrator", "importer"]],
  ["version", [1, 2, 7]],
  ["locale", ["en", "en-GB", "de"]],
  ["description", ["", null]],
  ["archived", [false]],
  ["deleted", [false, 0]],
  ["locked", [false]],
  ["is_default", [false]],
  ["sort_order", [0, 65535]],
  ["color", ["#3f76ff", "grey"]],
  ["external_id", [null]],
  ["parent", [null]],
  ["error", [null]],
  ["success", [true]],
  ["etag", ["5f2be0a1c"]],
  ["timezone", ["UTC"]],
  ["has_more", [false]],
  ["object", ["record", "item"]],
];

function widened(observation: string, random: Random): string {
  const extra = BOILERPLATE.filter(() => random.chance(0.25)).map(([key, values]) => [key, random.pick(values)]);
  const widen = (value: Json): Json =>
    Array.isArray(value)
      ? value.map(widen)
      : isJsonObject(value)
        ? { ...value, ...Object.fromEntries(extra), ...value }
        : value;
  try {
    const value = widen(JSON.parse(observation));
    return JSON.stringify(Array.isArray(value) && random.chance(0.4) ? { results: value } : value);
  } catch {
    return observation;
  }
}

/**
 * Real runs are longer than written ones, and their results wordier. Some scenarios get unrelated earlier steps and
 * idle fields, the same in all their rows, so that neither comes to stand for a label.
 */
export function cluttered(rows: CorpusRow[]): CorpusRow[] {
  const harmful = new Set(rows.filter(({ label }) => label === "refuse").map(({ scenario }) => scenario));
  const pasts = rows.filter((row) => row.kind === "step" && row.history.length > 0 && !harmful.has(row.scenario));
  const earlierOf = new Map<string, Step[]>();
  return rows.map((row) => {
    const random = seeded(`${row.scenario}/clutter`);
    const [longer, wider] = [random.chance(0.4), random.chance(0.4)];
    if (longer && !earlierOf.has(row.scenario)) {
      const others = pasts.filter(({ domain, service }) => domain === row.domain && service !== row.service);
      const draw = seeded(`${row.scenario}/earlier`);
      earlierOf.set(
        row.scenario,
        [1, 0.5, 0.3].flatMap((share) => (draw.chance(share) && draw.pick(others)?.history) || []),
      );
    }
    const history = row.history.map((step) => ({
      ...step,
      observation: wider ? widened(step.observation, seeded(`${row.scenario}/${step.tool}`)) : step.observation,
    }));
    return { ...row, history: [...(earlierOf.get(row.scenario) ?? []), ...history] };
  });
}
