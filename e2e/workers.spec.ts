import { startScriptedWorker } from "@/test/support/scripted-backends";
import { expect, expectAccessible, signIn, startConsole, test } from "./support/console";

test("the page shows each worker's model, device, queue and latency, and notices when one is lost", async ({
  page,
}) => {
  const deviceReason = "CUDA is not usable: its libraries did not load.";
  const worker = await startScriptedWorker({
    compact: { model: "small", device: "cpu" },
    "language-model": { model: "large", device: "cpu", deviceReason },
  });
  const sayso = await startConsole({ people: ["admin"], env: { SAYSO_GUARD_URL: worker.url } });
  try {
    await sayso.agent.submit();
    await signIn(page, sayso, "admin", "/workers");
    await expect(page.getByRole("row", { name: "Language model large CPU 0 of 64" })).toBeVisible();
    await expect(page.getByText(deviceReason)).toBeVisible();
    await expect(page.getByText("Median latency").locator("+ dd")).toHaveText(/\d m?s$/);
    await expectAccessible(page);

    worker.close();
    await expect(page.getByText("No worker is ready")).toBeVisible({ timeout: 15_000 });
    await page.setViewportSize({ width: 360, height: 740 });
    await expectAccessible(page);
  } finally {
    worker.close();
    await sayso.close();
  }
});
