// Usage: npm run build && npm run screenshot
// Retakes the README's picture of the inbox, with the real guard.
import { readFileSync } from "node:fs";
import { SAMPLE_CALLS, SAMPLE_PACKS } from "./sample-asks";
import { withConsole } from "./with-console";

const PATH = "docs/images/inbox.png";
const WINDOW = { viewport: { width: 1360, height: 820 }, deviceScaleFactor: 2 };

await withConsole({ realGuard: true, role: "admin", ...WINDOW }, async ({ url, admin, withKey }, page) => {
  for (const [service, pack] of Object.entries(SAMPLE_PACKS)) {
    await admin.put(`/services/${service}/ontology`, { source: readFileSync(`ontologies/${pack}.onto`, "utf8") });
  }
  await admin.patch("/services/billing", { budget: { run: 10_000, day: 50_000 } });
  for (const [name, call] of SAMPLE_CALLS) await (await withKey("agent", { name })).submit(call);

  await page.goto(`${url}/inbox`);
  await page.getByRole("button", { name: "Approve" }).waitFor();
  await page.waitForFunction(() => !document.body.textContent?.includes("Loading"));
  await page.screenshot({ path: PATH });
  console.log(PATH);
});
