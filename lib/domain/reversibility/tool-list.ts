import { stripComments } from "jsonc-parser";
import { parse as parseYaml } from "yaml";
import { fieldOf, isJsonObject, type Json, type JsonObject } from "../json";
import type { ToolSpecification } from "./draft";
import { valueAt } from "./evaluate";

const METHODS = ["get", "head", "post", "put", "patch", "delete"];
const MAX_TOOLS = 2000;
const MAX_REFERENCE_DEPTH = 4;
const MAX_ALL_OF = 8;

export class ToolListError extends Error {}

/** The tools of an MCP `tools/list` reply or of an OpenAPI (or Swagger) file, as JSON or YAML. */
export function readToolList(text: string): ToolSpecification[] {
  const document = parseDocument(text.replace(/^\uFEFF/, ""));
  const listed = Array.isArray(document)
    ? document
    : (valueAt(document, ["tools"]) ?? valueAt(document, ["result", "tools"]));
  const tools = Array.isArray(listed) ? listed.map(mcpTool) : openApiTools(document);
  if (tools.length === 0) throw new ToolListError("The file lists no tools.");
  if (tools.length > MAX_TOOLS) throw new ToolListError(`The file lists more than ${MAX_TOOLS} tools.`);
  return tools;
}

function parseDocument(text: string): Json {
  if (text.trim() === "") throw new ToolListError("The file is empty.");
  try {
    return JSON.parse(stripComments(text)) as Json;
  } catch {
    try {
      return parseYaml(text.replace(/\r\n?/g, "\n"), { logLevel: "error", uniqueKeys: false, merge: true }) as Json;
    } catch (error) {
      const [cause] = (error as Error).message.split(/:?\n/);
      throw new ToolListError(`The file is neither JSON nor YAML: ${cause}.`);
    }
  }
}

function mcpTool(entry: Json, index: number): ToolSpecification {
  const tool = textAt(entry, "name");
  if (!tool) throw new ToolListError(`Tool ${index + 1} of the list has no name.`);
  const hint = (name: string): boolean => valueAt(entry, ["annotations", name]) === true;
  return {
    tool,
    description: textAt(entry, "description"),
    schema: { properties: propertiesOf(entry, valueAt(entry, ["inputSchema"])) },
    hint: hint("readOnlyHint") ? "read" : hint("destructiveHint") ? "delete" : undefined,
  };
}

function openApiTools(document: Json): ToolSpecification[] {
  const paths = valueAt(document, ["paths"]);
  if (!isJsonObject(paths)) {
    throw new ToolListError('The file has neither "tools", as an MCP tool list does, nor "paths", as OpenAPI does.');
  }
  return Object.entries(paths).flatMap(([path, reference]) => {
    const item = resolve(document, reference);
    return METHODS.flatMap((method): ToolSpecification[] => {
      const operation = valueAt(item, [method]);
      if (!isJsonObject(operation)) return [];
      const pathWords = path.match(/[\p{L}\p{N}]+/gu) ?? [];
      return [
        {
          tool: textAt(operation, "operationId") || [method, ...pathWords].join("_"),
          description: textAt(operation, "summary") || textAt(operation, "description"),
          schema: { properties: operationProperties(document, item, operation) },
          hint: method === "get" || method === "head" ? "read" : method === "delete" ? "delete" : "write",
        },
      ];
    });
  });
}

function operationProperties(document: Json, item: Json | undefined, operation: JsonObject): JsonObject {
  const properties: [string, Json][] = [];
  for (const listed of [valueAt(item, ["parameters"]), fieldOf(operation, "parameters")]) {
    for (const reference of Array.isArray(listed) ? listed : []) {
      const parameter = resolve(document, reference);
      if (textAt(parameter, "in") !== "body") properties.push([textAt(parameter, "name"), {}]);
      else properties.push(...Object.entries(propertiesOf(document, valueAt(parameter, ["schema"]))));
    }
  }
  const content = valueAt(resolve(document, fieldOf(operation, "requestBody")), ["content"]);
  const [body] = isJsonObject(content) ? Object.values(content) : [];
  return { ...Object.fromEntries(properties), ...propertiesOf(document, valueAt(body, ["schema"])) };
}

/** Only the names: a draft needs no more, and a schema may refer to itself. */
function propertiesOf(document: Json, reference: Json | undefined): JsonObject {
  const schema = resolve(document, reference);
  const allOf = valueAt(schema, ["allOf"]);
  const names = [schema, ...(Array.isArray(allOf) ? allOf.slice(0, MAX_ALL_OF) : [])].flatMap((part) => {
    const properties = valueAt(resolve(document, part), ["properties"]);
    return isJsonObject(properties) ? Object.keys(properties) : [];
  });
  return Object.fromEntries(names.map((name) => [name, {}]));
}

/** Follows references inside the file. One to another file is left as it is, and never fetched. */
function resolve(document: Json, value: Json | undefined, depth = 0): Json | undefined {
  const reference = textAt(value, "$ref");
  if (!reference.startsWith("#/") || depth >= MAX_REFERENCE_DEPTH) return value;
  const path = reference
    .slice(2)
    .split("/")
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  return resolve(document, valueAt(document, path), depth + 1);
}

function textAt(value: Json | undefined, key: string): string {
  const text = valueAt(value, [key]);
  return typeof text === "string" ? text.trim() : "";
}
