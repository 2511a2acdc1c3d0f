import { runInNewContext } from "node:vm";
import { Ajv, type ErrorObject } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { writeJson } from "@/lib/contract/exact-json";
import type { JsonObject } from "@/lib/domain/json";

const TIME_LIMIT_MS = 2_000;

function describe({ instancePath, params, message }: ErrorObject): string {
  const field = `args${instancePath.replaceAll("/", ".")}`;
  if (params.missingProperty) return `${field}.${params.missingProperty}: is required`;
  if (params.additionalProperty) return `${field}.${params.additionalProperty}: is not an argument of this tool`;
  return `${field}: ${message}${params.allowedValues ? ` (${params.allowedValues.join(", ")})` : ""}`;
}

function check({ $schema: dialect, $async: _, ...schema }: JsonObject, args: JsonObject): string[] {
  const Validator = String(dialect).includes("2020") ? Ajv2020 : Ajv;
  const ajv = addFormats(
    new Validator({ strict: false, allErrors: true, logger: false, validateSchema: false, ownProperties: true }),
  );
  let conforms: ReturnType<typeof ajv.compile>;
  try {
    conforms = ajv.compile(schema);
  } catch {
    // It is not JSON Schema, so it says nothing about the arguments.
    return [];
  }
  return conforms(args) ? [] : (conforms.errors ?? []).slice(0, 10).map(describe);
}

/** What is wrong with arguments, by the tool's JSON Schema. */
export function schemaProblems(schema: JsonObject | undefined, args: JsonObject): string[] {
  if (!schema) return [];
  try {
    // The agent wrote the schema, and one of its patterns could run for hours. Only a script's time-out can stop that.
    return runInNewContext(
      "check()",
      { check: () => check(schema, JSON.parse(writeJson(args))) },
      { timeout: TIME_LIMIT_MS },
    );
  } catch {
    return ["args: the tool's schema is too slow or too deep to check an edit against"];
  }
}
