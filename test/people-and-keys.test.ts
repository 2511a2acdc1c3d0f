import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { passwordMatches } from "@/lib/server/people/password";
import { caller, unique } from "./support/caller";
import { DATABASES, startSayso } from "./support/server";

describe.each(DATABASES)("people and keys, on %s", (database) => {
  let sayso;
  beforeAll(async () => {
    sayso = await startSayso({ database });
  });
  afterAll(() => sayso.close());

  const addPerson = (role) =>
    sayso.admin.ok("/users", { email: `${unique(role)}@example.com`, role, password: "old password" });
  const change = ({ id }, body) => sayso.admin.patch(`/users/${id}`, body);
  const statusOf = async (key) => (await caller(sayso.urls, key).get("/me")).status;

  test("a new role or password, or disabling, ends sessions, and nothing else does", async () => {
    const person = await addPerson("reviewer");
    const stored = () => sayso.db.user.findUnique({ where: { id: person.id } });
    const versions = [];
    for (const body of [
      { services: ["Mail"], role: "reviewer" },
      { role: "manager" },
      { password: "new password" },
      { disabled: true },
      { disabled: false },
    ]) {
      await change(person, body);
      versions.push((await stored()).sessionVersion);
    }
    expect(versions).toEqual([0, 1, 2, 3, 3]);
    expect(await passwordMatches("new password", (await stored()).passwordHash)).toBe(true);
    const listed = await sayso.admin.get("/users");
    expect(listed.body.items).toMatchObject([{ role: "manager", services: ["mail"], disabled: false }]);
    expect(listed.text + (await sayso.db.event.findMany()).map(({ data }) => data)).not.toMatch(/scrypt|new password/);
  });

  test("the last admin cannot be demoted, limited or disabled, even by two at once", async () => {
    const admins = await Promise.all([addPerson("admin"), addPerson("admin")]);
    const replies = await Promise.all(admins.map((admin) => change(admin, { role: "reviewer" })));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    const last = admins[replies.findIndex(({ status }) => status === 409)];
    for (const body of [{ disabled: true }, { services: ["mail"] }])
      expect((await change(last, body)).status).toBe(409);
    expect((await change(last, {})).body).toMatchObject({ role: "admin", services: [], disabled: false });
  });

  test("an admin who is limited to services cannot widen their reach", async () => {
    const limited = await sayso.withKey("admin", { services: ["mail"] });
    const { id } = (await limited.get("/me")).body;
    const replies = await Promise.all([
      limited.get("/users"),
      limited.get("/keys"),
      limited.patch("/users/any", { role: "admin" }),
      limited.patch(`/keys/${id}`, { services: [] }),
      limited.post(`/keys/${id}/rotate`),
      limited.delete(`/keys/${id}`),
      limited.get("/services/billing/tuning"),
      limited.post("/services/billing/roll-back", { to: 1 }),
    ]);
    expect(replies.map(({ status }) => status)).toEqual(Array(8).fill(403));
    expect((await limited.patch("/services/mail", {})).status).toBe(200);
  });

  test("a rotated key keeps its Asks, and its old secret works only for the grace period", async () => {
    const { id, key: first } = await sayso.admin.ok("/keys", { name: "bot", role: "agent" });
    const ask = await caller(sayso.urls, first).submit({ task: "[ask]" });
    const { key: second } = await sayso.admin.ok(`/keys/${id}/rotate`, { graceSeconds: 60 });
    expect((await caller(sayso.urls, second).get(`/actions/${ask.id}`)).body.status).toBe("pending");
    expect(await statusOf(first)).toBe(200);
    await sayso.db.apiKey.update({ where: { id }, data: { previousExpiresAt: new Date(Date.now() - 1_000) } });
    expect(await statusOf(first)).toBe(401);

    const { key: third } = await sayso.admin.ok(`/keys/${id}/rotate`);
    expect([await statusOf(second), await statusOf(third)]).toEqual([401, 200]);
    expect((await sayso.admin.get("/keys")).text).not.toContain(third);
    await sayso.admin.delete(`/keys/${id}`);
    expect([await statusOf(third), (await sayso.admin.post(`/keys/${id}/rotate`)).status]).toEqual([401, 409]);
  });

  test("a key's new limits apply at once, and its default persona stays within them", async () => {
    const { id, key } = await sayso.admin.ok("/keys", { name: "bot", role: "agent" });
    const limit = (body) => sayso.admin.patch(`/keys/${id}`, body);
    await limit({ services: ["mail"], personas: ["support"] });
    const agent = caller(sayso.urls, key);
    await expect(agent.submit({ service: "billing" })).rejects.toThrow("403");
    expect((await agent.submit({ service: "mail" })).persona).toBe("support");
    expect((await limit({ persona: "boss" })).status).toBe(422);
  });
});
