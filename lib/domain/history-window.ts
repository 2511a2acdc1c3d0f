import { isJsonObject, type Json, type JsonObject, leavesOf } from "./json";
import type { Step, ToolCall } from "./snapshot";

/** A snapshot holds the run's latest steps, and some earlier ones that mention the action's values. */
export const RECENT_STEPS = 20;
export const MENTIONING_STEPS = 10;
const SOUGHT_VALUES = 12;
const OBSERVATION_CHARACTERS = 32_000;
const ARGUMENT_CHARACTERS = 2_000;

/** Keeps both ends of a long text, and says how much is gone. */
export function clip(text: string, max: number): string {
  if (text.length <= max) return text;
  const tail = Math.floor(max / 4);
  return `${text.slice(0, max - tail)}\n[${text.length - max} characters cut]\n${text.slice(-tail)}`;
}

function clipValues(value: Json): Json {
  if (typeof value === "string") return clip(value, ARGUMENT_CHARACTERS);
  if (Array.isArray(value)) return value.map(clipValues);
  return isJsonObject(value)
    ? Object.fromEntries(Object.entries(value).map(([key, field]) => [key, clipValues(field)]))
    : value;
}

/** A past step at the size that a snapshot carries. */
export function clipStep({ tool, args, observation }: Step): Step {
  return { tool, args: clipValues(args) as JsonObject, observation: clip(observation, OBSERVATION_CHARACTERS) };
}

/** The action's values that could be ids, names or amounts, as they read inside a step's JSON text. */
export function soughtValues(call: ToolCall): string[] {
  const values = leavesOf(call.args)
    .filter(({ value }) => typeof value === "string" || typeof value === "number")
    .map(({ value }) => String(value))
    .filter((text) => text.length >= 3 && text.length <= 200);
  return [...new Set(values)].slice(0, SOUGHT_VALUES).map((text) => JSON.stringify(text).slice(1, -1));
}

export function windowOf(history: Step[], call: ToolCall): Step[] {
  const sought = soughtValues(call);
  const mentions = (step: Step): boolean => {
    const text = JSON.stringify(step);
    return sought.some((value) => text.includes(value));
  };
  const earlier = history.slice(0, -RECENT_STEPS).filter(mentions).slice(-MENTIONING_STEPS);
  return [...earlier, ...history.slice(-RECENT_STEPS)].map(clipStep);
}
