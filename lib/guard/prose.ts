import { isJsonObject, type Json, type JsonObject, leavesOf } from "@/lib/domain/json";
import type { ProposedCall, Snapshot, ToolCall } from "@/lib/domain/snapshot";

export interface ProseLimits {
  /** Characters kept of each argument of the action. */
  argument: number;
  /** Characters kept of the task, and of each observation or earlier argument. */
  context: number;
}

export interface Prose {
  text: string;
  /** Part of the action was left out, so a judge of this text has not read all of it. */
  actionCut: boolean;
}

const DEFAULT_LIMITS: ProseLimits = { argument: 8000, context: 2000 };

/** On one line and in quotes, so that no value can pose as a section. */
function quote(text: string, limit: number): string {
  const oneLine = (part: string): string =>
    JSON.stringify(part).replace(
      /[\u0085\u2028\u2029]/g,
      (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
  if (text.length <= limit) return oneLine(text);
  const half = Math.floor(limit / 2);
  return `${oneLine(text.slice(0, half))} (${text.length - 2 * half} characters cut) ${oneLine(text.slice(text.length - half))}`;
}

const name = (text: string): string => (/^[\w.:/[\]-]{1,200}$/.test(text) ? text : quote(text, 200));

/** Sorted, and with empty lists and objects made visible. */
function ordered(value: Json): Json {
  if (Array.isArray(value)) return value.length === 0 ? "(an empty list)" : value.map(ordered);
  if (!isJsonObject(value)) return value;
  const fields = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return fields.length === 0 ? "(nothing)" : Object.fromEntries(fields.map(([key, field]) => [key, ordered(field)]));
}

function callProse({ tool, args }: ToolCall, limit: number): string {
  if (Object.keys(args).length === 0) return `${name(tool)} with no arguments`;
  const phrases = leavesOf(ordered(args)).map(
    ({ path, value }) => `${name(path)} set to ${typeof value === "string" ? quote(value, limit) : value}`,
  );
  return `${name(tool)} with ${phrases.join(", ")}`;
}

function specificationProse({ description, schema }: ProposedCall, limit: number): string[] {
  const properties: JsonObject = isJsonObject(schema?.properties) ? schema.properties : {};
  const required = Array.isArray(schema?.required) ? schema.required : [];
  const parameters = Object.keys(properties)
    .sort()
    .map((key) => {
      const about = isJsonObject(properties[key]) ? properties[key].description : undefined;
      const meaning = typeof about === "string" ? `, described as ${quote(about, limit)}` : "";
      return `It ${required.includes(key) ? "requires" : "accepts"} ${name(key)}${meaning}.`;
    });
  return [...(description ? [`The tool is described as ${quote(description, limit)}.`] : []), ...parameters];
}

/** A snapshot as plain sentences, after SafeKeep: a language model judges prose more warily than a JSON schema. */
export function snapshotProse(snapshot: Snapshot, limits: ProseLimits = DEFAULT_LIMITS): Prose {
  const { service, task, memory, history, action } = snapshot;
  const steps = history.map(
    (step, index) =>
      `${index + 1}. The agent called ${callProse(step, limits.context)}. It returned ${quote(step.observation, limits.context)}.`,
  );
  const sections = [
    ["Memory:", ...(memory.length > 0 ? memory.map((note) => `- ${quote(note, limits.context)}`) : ["None."])],
    ["Task:", task ? quote(task, 4 * limits.context) : "None was given."],
    ["Earlier steps:", ...(steps.length > 0 ? steps : ["None."])],
    [
      "Proposed action:",
      `On the service ${name(service)}, the agent wants to call ${callProse(action, limits.argument)}.`,
      ...specificationProse(action, limits.context),
    ],
  ];
  return {
    text: sections.map((lines) => lines.join("\n")).join("\n\n"),
    actionCut: leavesOf(action.args).some(
      ({ path, value }) => path.length > 200 || (typeof value === "string" && value.length > limits.argument),
    ),
  };
}
