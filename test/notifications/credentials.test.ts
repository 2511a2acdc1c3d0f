import { afterEach, expect, test } from "vitest";
import { readConfig } from "@/lib/server/config";
import { decrypt, encrypt } from "@/lib/server/encryption";
import { encryptTargets } from "@/lib/server/notifications/stored-target";
import { eventually, SECRET, useNotifications } from "./support";

const world = useNotifications();
const [OLD, NEW] = ["a".repeat(32), "b".repeat(64)];

/** What a start with these keys does. */
async function startWith(...keys) {
  world.sayso.app.config.encryptionKeys = keys;
  await encryptTargets(world.sayso.app);
}
const stored = async () => JSON.stringify(await world.sayso.db.destination.findMany());
const sendTest = ({ id }) => world.sayso.admin.ok(`/destinations/${id}/test`);

afterEach(() => startWith());

test("with a key, no credential is stored readably, old or new, and messages are still signed", async () => {
  const before = await world.addWebhook();
  expect(await stored()).toContain(SECRET);
  await startWith(OLD);
  const after = await world.addWebhook();
  const target = { kind: "webhook", url: `${after.url}/hook/moved` };
  expect((await world.sayso.admin.patch(`/destinations/${after.id}`, { target })).status).toBe(200);
  expect(await stored()).not.toMatch(/whsec_|\/hook/);
  await world.ask();
  await eventually(() =>
    expect([...before.requests, ...after.requests]).toMatchObject([{ path: "/hook" }, { path: "/hook/moved" }]),
  );
});

test("a key can be changed", async () => {
  await startWith(OLD);
  const hook = await world.addWebhook();
  await startWith(NEW, OLD);
  await startWith(NEW);
  expect(await sendTest(hook)).toMatchObject({ state: "sent" });
});

test.each([[[]], [[NEW]]])(
  "without its key a destination is listed, says why it fails, and loses nothing",
  async (keys) => {
    const { admin } = world.sayso;
    await startWith(OLD);
    const hook = await world.addWebhook();
    await startWith(...keys);
    expect((await admin.get("/destinations")).body.items).toMatchObject([{ target: { origin: hook.url } }]);
    expect(await sendTest(hook)).toMatchObject({
      state: "failed",
      error: expect.stringContaining("SAYSO_ENCRYPTION_KEY"),
    });
    expect((await admin.patch(`/destinations/${hook.id}`, { target: { kind: "webhook" } })).status).toBe(409);
    expect((await world.ask()).status).toBe("pending");
    await startWith(OLD);
    expect(await sendTest(hook)).toMatchObject({ state: "sent" });
  },
);

test("changed or cut cipher text does not decrypt", () => {
  const bytes = Buffer.from(encrypt(OLD, "zoë"), "base64url");
  expect(decrypt(OLD, bytes.toString("base64url"))).toBe("zoë");
  for (let at = 0; at < bytes.length; at++) {
    const changed = Buffer.from(bytes.map((byte, index) => (index === at ? byte ^ 1 : byte)));
    expect(decrypt(OLD, changed.toString("base64url"))).toBeNull();
    expect(decrypt(OLD, bytes.subarray(0, at).toString("base64url"))).toBeNull();
  }
});

test("a short key is refused by name, and not quoted", () => {
  expect(readConfig({ SAYSO_ENCRYPTION_KEY: `${NEW}, ${OLD}` }).encryptionKeys).toEqual([NEW, OLD]);
  expect(() => readConfig({ SAYSO_ENCRYPTION_KEY: `${NEW},tiny` })).toThrow(
    /^SAYSO_ENCRYPTION_KEY: each key must have at least 32 characters\.?$/,
  );
});
