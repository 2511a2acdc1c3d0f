import { z } from "zod";
import { SaysoError, validate } from "@/lib/contract/errors";
import { foldedName, label } from "@/lib/contract/fields";
import type { Endpoint } from "./endpoint";

export interface Match {
  endpoint: Endpoint;
  /** Deferred, so that who may call is checked before what was sent. */
  readParams(): Record<string, string>;
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw new SaysoError("bad_request", "The path is not validly percent-encoded.");
  }
}

/** Finds a request's endpoint. A literal path wins over one with parameters. */
export function router(endpoints: Endpoint[]): (method: string, pathname: string) => Match {
  const table = endpoints
    .map((endpoint) => {
      const names = [...endpoint.path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name ?? "");
      const pattern = new RegExp(`^${endpoint.path.replaceAll(".", "\\.").replace(/\{\w+\}/g, "([^/]+)")}/?$`);
      const params = z.object(
        Object.fromEntries(names.map((name) => [name, name === "service" || name === "persona" ? foldedName : label])),
      );
      return { endpoint, names, pattern, params };
    })
    .sort((a, b) => a.names.length - b.names.length);

  return (method, pathname) => {
    const found = table.find(({ endpoint, pattern }) => endpoint.method === method && pattern.test(pathname));
    if (!found) {
      const allowed = table.filter(({ pattern }) => pattern.test(pathname)).map(({ endpoint }) => endpoint.method);
      if (allowed.length > 0)
        throw new SaysoError("method_not_allowed", `This path takes ${allowed.join(" or ")}.`, { allowed });
      throw new SaysoError("not_found", "There is no such path in the API.");
    }
    const values = found.pattern.exec(pathname)?.slice(1) ?? [];
    return {
      endpoint: found.endpoint,
      readParams: () =>
        validate(
          found.params,
          Object.fromEntries(found.names.map((name, index) => [name, decode(values[index] ?? "")])),
        ),
    };
  };
}
