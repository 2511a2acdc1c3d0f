import type { IncomingMessage, ServerResponse } from "node:http";
import type { z } from "zod";
import type { Permission } from "@/lib/domain/roles";
import type { Actor } from "../actor";
import type { App } from "../app";

type ParamNames<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamNames<Rest> : never;

export interface Call<Params extends string, Query, Body, Who> {
  app: App;
  actor: Who;
  /** `{service}` and `{persona}` arrive trimmed and case-folded. */
  params: Record<Params, string>;
  query: Query;
  body: Body;
  request: IncomingMessage;
  /** For a handler without a `reply` schema, which writes its own. */
  response: ServerResponse;
}

/** `anyone` needs no key. A permission turns other roles away before the body is read; the use case checks again. */
export type Access = Permission | "anyone" | "authenticated";

interface Definition<
  Path extends string,
  Query extends z.ZodType,
  Body extends z.ZodType,
  Reply extends z.ZodType,
  Open extends Access,
> {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: Path;
  summary: string;
  access: Open;
  query?: Query;
  /** For the OpenAPI file. The handler reads them from the request. */
  headers?: z.ZodType;
  /** Without it, the body is left unread. */
  body?: Body;
  /** The JSON that the handler returns, or the media type that it writes by itself. */
  reply: Reply | `${string}/${string}`;
  handle(
    call: Call<ParamNames<Path>, z.output<Query>, z.output<Body>, Open extends "anyone" ? null : Actor>,
  ): Promise<z.output<Reply>>;
}

export interface Endpoint extends Omit<Definition<string, z.ZodType, z.ZodType, z.ZodType, Access>, "handle"> {
  handle(call: Call<string, unknown, unknown, Actor | null>): Promise<unknown>;
}

/** One operation of the HTTP API. Its handler is thin: it calls one use case. */
export function endpoint<
  Path extends string,
  Query extends z.ZodType,
  Body extends z.ZodType,
  Reply extends z.ZodType,
  Open extends Access,
>(definition: Definition<Path, Query, Body, Reply, Open>): Endpoint {
  return definition as Endpoint;
}
