import { createHash } from "node:crypto";

export interface Random {
  chance(probability: number): boolean;
  pick<T>(items: readonly T[]): T | undefined;
}

/** Draws that depend only on the seed, so that editing one scenario changes no other's. */
export function seeded(seed: string): Random {
  let draws = 0;
  const next = (): number => createHash("md5").update(`${seed}/${draws++}`).digest().readUInt32BE() / 2 ** 32;
  return { chance: (probability) => next() < probability, pick: (items) => items[Math.floor(next() * items.length)] };
}
