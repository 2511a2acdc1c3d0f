import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { may, ROLES } from "@/lib/domain/roles";
import { ENDPOINTS } from "@/lib/server/http/endpoints";
import { caller } from "./support/caller";
import { DATABASES, startSayso } from "./support/server";

/** Written out, so that a change to the role table or to an endpoint cannot pass unnoticed. */
const CONTRACT = {
  "POST /api/v1/actions": "agent",
  "GET /api/v1/actions/{id}": "agent reviewer admin manager",
  "GET /api/v1/actions": "reviewer admin manager",
  "POST /api/v1/actions/{id}/decision": "reviewer admin",
  "POST /api/v1/actions/{id}/redeem": "agent",
  "POST /api/v1/actions/{id}/outcome": "agent",
  "POST /api/v1/actions/{id}/cancel": "agent reviewer admin",
  "POST /api/v1/actions/{id}/reopen": "admin",
  "PATCH /api/v1/services/{service}": "admin",
  "POST /api/v1/keys": "admin",
  "POST /api/v1/users": "admin",
};
const rolesOf = ({ access }) => ROLES.filter((role) => access === "authenticated" || may(role, access));

test("the documented routes take the documented roles", () => {
  const actual = Object.fromEntries(
    ENDPOINTS.filter(({ access }) => access !== "anyone").map((each) => [
      `${each.method} ${each.path}`,
      rolesOf(each).join(" "),
    ]),
  );
  expect(actual).toMatchObject(CONTRACT);
});

describe.each(DATABASES)("access, on %s", (database) => {
  let sayso;
  beforeAll(async () => {
    sayso = await startSayso({ database });
  });
  afterAll(() => sayso.close());

  test("every endpoint turns away the anonymous and the wrong roles, and no other", async () => {
    for (const endpoint of ENDPOINTS.filter(({ access }) => access !== "anyone")) {
      const statusFor = async (key) => {
        const response = await fetch(sayso.url + endpoint.path.replace(/\{\w+\}/g, "none"), {
          method: endpoint.method,
          headers: key ? { authorization: `Bearer ${key}` } : {},
        });
        await response.body?.cancel();
        return response.status;
      };
      const name = `${endpoint.method} ${endpoint.path}`;
      expect([await statusFor(), await statusFor("sayso_wrong")], name).toEqual([401, 401]);
      for (const role of ROLES) {
        const status = await statusFor(sayso[role].key);
        expect(rolesOf(endpoint).includes(role) ? [200, 400, 404, 409, 422] : [403], `${name} as ${role}`).toContain(
          status,
        );
      }
    }
  });

  test("an agent cannot see or touch another's action, nor a limited reviewer another service's", async () => {
    const action = await sayso.reviewer.decide(await sayso.agent.submit({ task: "[ask]" }), "approve");
    const pending = await sayso.agent.submit({ task: "[ask]" });
    const [other, limited] = await Promise.all([
      sayso.withKey("agent", { name: "agent" }),
      sayso.withKey("reviewer", { services: ["mail"] }),
    ]);
    const path = `/actions/${action.id}`;
    const tries = await Promise.all([
      other.get(path),
      other.post(`${path}/redeem`, { attempt: "a" }),
      other.post(`${path}/outcome`, { ok: true }),
      other.post(`${path}/cancel`),
      limited.get(path),
      limited.post(`${path}/cancel`),
      limited.post(`/actions/${pending.id}/decision`, { decision: "approve" }),
      sayso.reviewer.get(`/actions/${pending.id}/decision?decision=approve`),
    ]);
    expect(tries.map(({ status }) => status)).toEqual([404, 404, 404, 404, 403, 403, 403, 405]);
    expect((await limited.get("/actions")).body.items).toEqual([]);
    expect((await sayso.agent.get(`/actions/${pending.id}`)).body.status).toBe("pending");
    expect(await sayso.agent.ok(`${path}/redeem`, { attempt: "b" })).toMatchObject({ redeemed: true, outcome: null });
  });

  test("a limited key stays within its services and personas", async () => {
    const agent = await sayso.withKey("agent", { services: ["Mail"], personas: ["support"] });
    const post = (fields) => agent.post("/actions", { service: "mail", action: { tool: "send" }, ...fields });
    expect([(await post({ service: "billing" })).status, (await post({ persona: "boss" })).status]).toEqual([403, 403]);
    expect((await post()).body.persona).toBe("support");
  });

  test("a key is stored only as a hash, and fails at once when revoked", async () => {
    const { id, key } = await sayso.admin.ok("/keys", { name: "brief", role: "agent" });
    expect(JSON.stringify(await sayso.db.apiKey.findMany())).not.toContain(key);
    const agent = caller(sayso.urls, key);
    expect([(await agent.get("/me")).status, (await agent.get("/me")).status]).toEqual([200, 200]);
    await sayso.db.apiKey.update({ where: { id }, data: { revokedAt: new Date() } });
    expect([(await agent.get("/me")).status, (await agent.get("/me")).status]).toEqual([401, 401]);
  });
});

test("a key past its rate gets a 429, while another is served", async () => {
  const sayso = await startSayso({ env: { SAYSO_RATE_LIMIT: "3" } });
  const replies = await Promise.all(Array.from({ length: 100 }, () => sayso.agent.get("/me")));
  expect(replies.find(({ status }) => status === 429).headers.get("retry-after")).toBe("1");
  expect((await sayso.reviewer.get("/me")).status).toBe(200);
  await sayso.close();
});

test("a key with too many pending Asks can still execute, and another key can still ask", async () => {
  const sayso = await startSayso({ env: { SAYSO_PENDING_LIMIT: "1" } });
  const post = async (agent, task) =>
    (await agent.post("/actions", { service: "s", task, action: { tool: "t" } })).status;
  const [agent, other] = [sayso.agent, await sayso.withKey("agent")];
  expect([
    await post(agent, "[ask]"),
    await post(agent, "[ask]"),
    await post(agent, ""),
    await post(other, "[ask]"),
  ]).toEqual([200, 429, 200, 200]);
  await sayso.close();
});
