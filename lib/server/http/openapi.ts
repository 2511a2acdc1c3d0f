import { readFileSync } from "node:fs";
import { z } from "zod";
import { action } from "@/lib/contract/actions";
import { errorReply } from "@/lib/contract/error-reply";
import { ERROR_STATUS } from "@/lib/contract/errors";
import { jsonObject } from "@/lib/contract/fields";
import type { JsonObject } from "@/lib/domain/json";
import { rolesWith } from "@/lib/domain/roles";
import { packagePath } from "@/lib/guard/package-path";
import { type Endpoint, endpoint } from "./endpoint";

const NAMED = new Map<z.ZodType, string>([
  [action, "Action"],
  [errorReply, "Error"],
]);

function schemaOf(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.JSONSchema {
  const { $schema: _, ...converted } = z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    // A reply may gain fields in a later release.
    override: ({ jsonSchema }) => {
      if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
  return converted;
}

function content(schema: z.ZodType | string, io: "input" | "output"): object {
  if (typeof schema === "string") return { [schema]: {} };
  const name = NAMED.get(schema);
  return { "application/json": { schema: name ? { $ref: `#/components/schemas/${name}` } : schemaOf(schema, io) } };
}

function parametersOf({ path, query, headers }: Endpoint): object[] {
  const fields = (where: string, schema?: z.ZodType): object[] => {
    const { properties = {}, required = [] } = schema ? schemaOf(schema, "input") : {};
    return Object.entries(properties).map(([name, field]) => ({
      name,
      in: where,
      required: required.includes(name),
      schema: field,
    }));
  };
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string", minLength: 1, maxLength: 200 },
  }));
  return [...inPath, ...fields("query", query), ...fields("header", headers)];
}

function operationOf(each: Endpoint): object {
  const { method, path, summary, access, body, reply } = each;
  const words = path
    .replace(/^\/api(\/v1)?\//, "")
    .replace(/\{(\w+)\}/g, "by-$1")
    .split(/\W+/);
  return {
    operationId: method.toLowerCase() + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(""),
    summary,
    tags: words.slice(0, 1),
    description:
      access === "anyone"
        ? "Needs no key."
        : access === "authenticated"
          ? "For every role."
          : `Roles: ${rolesWith(access).join(", ")}.`,
    security: access === "anyone" ? [] : undefined,
    parameters: parametersOf(each),
    requestBody: body && { required: true, content: content(body, "input") },
    responses: {
      200: { description: "Success.", content: content(reply, "output") },
      default: { $ref: "#/components/responses/Error" },
    },
  };
}

function describeApi(endpoints: Endpoint[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const each of endpoints)
    paths[each.path] = { ...paths[each.path], [each.method.toLowerCase()]: operationOf(each) };
  const { version, description } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as Record<
    string,
    string
  >;
  const statuses = Object.entries(ERROR_STATUS).map(([code, status]) => `${status} ${code}`);
  return {
    openapi: "3.1.0",
    info: { title: "Sayso", version, description },
    security: [{ key: [] }],
    paths,
    components: {
      securitySchemes: { key: { type: "http", scheme: "bearer" } },
      schemas: Object.fromEntries([...NAMED].map(([schema, name]) => [name, schemaOf(schema, "output")])),
      responses: { Error: { description: `One of: ${statuses.join(", ")}.`, content: content(errorReply, "output") } },
    },
  };
}

/** Serves the OpenAPI file, made from the same schemas that check each request. */
export function openApiEndpoint(endpoints: () => Endpoint[]): Endpoint {
  let described: object | undefined;
  return endpoint({
    method: "GET",
    path: "/api/v1/openapi.json",
    summary: "This API, as an OpenAPI 3.1 file",
    access: "anyone",
    reply: jsonObject,
    async handle() {
      described ??= describeApi(endpoints());
      return described as JsonObject;
    },
  });
}
