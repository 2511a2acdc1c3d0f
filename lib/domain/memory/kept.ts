import { clipStep } from "../history-window";
import type { JsonObject } from "../json";
import { maskArgs } from "../secrets";

export const MOST_BOUNDS = 100;
const MOST_CHARACTERS = 16_000;

/** Arguments as memory may hold them: without secrets, and of a bounded size. */
export function keptArguments(args: JsonObject): JsonObject {
  let room = MOST_CHARACTERS;
  const fields = Object.entries(clipStep({ tool: "", args: maskArgs(args), observation: "" }).args);
  return Object.fromEntries(
    fields.slice(0, MOST_BOUNDS).map(([key, value]) => {
      const size = JSON.stringify(value).length;
      if (size > room) return [key, `[${size} characters cut]`];
      room -= size;
      return [key, value];
    }),
  );
}
