import { randomUUID } from "node:crypto";

/**
 * Calls `/api/v1` with a key. Each method gives `{status, body, text, headers}`; a string body is sent as it is.
 * With several addresses, requests take turns.
 */
export function caller(addresses, key) {
  const urls = [addresses].flat();
  let turn = 0;
  const send =
    (method) =>
    async (path, body, headers = {}) => {
      const response = await fetch(`${urls[turn++ % urls.length]}/api/v1${path}`, {
        method,
        headers: { ...(key && { authorization: `Bearer ${key}` }), ...headers },
        body: typeof body === "string" ? body : JSON.stringify(body),
      });
      const text = await response.text();
      const isJson = response.headers.get("content-type")?.includes("application/json");
      return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined };
    };
  const self = {
    key,
    get: send("GET"),
    post: send("POST"),
    put: send("PUT"),
    patch: send("PATCH"),
    delete: send("DELETE"),
  };
  /** Posts, expects a 200, and gives the body. */
  const ok = async (path, body, headers) => {
    const reply = await self.post(path, body, headers);
    if (reply.status !== 200) throw new Error(`POST ${path} answered ${reply.status}: ${reply.text}`);
    return reply.body;
  };
  return {
    ...self,
    ok,
    /** Submits a refund on billing, unless `fields` say otherwise. */
    submit: (fields = {}, headers = {}) =>
      ok(
        "/actions",
        { service: "billing", action: { tool: "refund", args: { order: 1009, amount: 60 } }, ...fields },
        headers,
      ),
    decide: (action, decision, fields = {}) => ok(`/actions/${action.id}/decision`, { decision, ...fields }),
  };
}

/** A name that no other test on the same server uses. */
export function unique(prefix) {
  return `${prefix}-${randomUUID().slice(0, 8)}`;
}

/** A caller for each role, and `withKey` to make more. */
export async function callers(addresses, adminKey) {
  const admin = caller(addresses, adminKey);
  const withKey = async (role, fields = {}) =>
    caller(addresses, (await admin.ok("/keys", { name: unique(role), role, ...fields })).key);
  const [agent, reviewer, manager] = await Promise.all(
    ["agent", "reviewer", "manager"].map((role) => withKey(role, { name: role })),
  );
  return { admin, agent, reviewer, manager, anonymous: caller(addresses), withKey };
}
