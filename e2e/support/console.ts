import { rmSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { readOwnerFile } from "@/lib/server/owner-file";
import { callers } from "@/test/support/caller";
import { serve } from "@/test/support/command";
import { newDataFolder } from "@/test/support/data-folder";
import { freePort } from "@/test/support/free-port";
import { startScriptedGuard } from "@/test/support/scripted-guard";

export const PASSWORD = "correct horse battery";

/** `sayso serve` with its console, on new data. With SAYSO_DEV=1 it needs no build of the pages. */
export async function startConsole({
  realGuard = false,
  people = ["admin", "reviewer", "manager"],
  env: extra = {},
} = {}) {
  const guard = realGuard ? undefined : await startScriptedGuard();
  const folder = await newDataFolder();
  const env = { SAYSO_DATA: folder, ...(guard && { SAYSO_GUARD_URL: guard.url }), ...extra };
  const args = ["--port", String(await freePort()), ...(process.env.SAYSO_DEV ? ["--dev"] : [])];
  let server = await serve(env, args);
  const owner = await callers(server.url, readOwnerFile(folder).token);
  const admin = await owner.withKey("admin", { name: "admin" });
  await Promise.all(
    people.map((role) => admin.ok("/users", { email: `${role}@example.com`, role, password: PASSWORD })),
  );
  return {
    ...(await callers(server.url, admin.key)),
    url: server.url,
    env,
    guard,
    printed: (pattern) => server.printed(pattern),
    async crashAndRestart() {
      await server.stop("SIGKILL");
      server = await serve(env, args);
    },
    async close() {
      await server.stop();
      guard?.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Signs in through the form, as `admin`, `reviewer`, `manager` or an address, and opens a path. */
export async function signIn(page, sayso, who, path = "/") {
  await page.goto(`${sayso.url}/sign-in?next=${encodeURIComponent(path)}`);
  await page.getByLabel("Email").fill(who.includes("@") ? who : `${who}@example.com`);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Sign in", exact: true }).click();
  await page.locator("#main").waitFor();
}

/** Fails on anything that axe finds serious, or on a page wider than its window. */
export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page })
    .withTags(["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"])
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 200)).join(" | ")}`)).toEqual(
    [],
  );
  expect(
    await page.evaluate(() =>
      [...document.querySelectorAll("html, main")].some((box) => box.scrollWidth > box.clientWidth + 1),
    ),
  ).toBe(false);
}

/** `sayso` is one console with a scripted guard, shared by all tests: use service and persona names of your own. */
export const test = base.extend({
  sayso: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const sayso = await startConsole();
      await use(sayso);
      await sayso.close();
    },
    { scope: "worker", timeout: 180_000 },
  ],
});
export { expect };
