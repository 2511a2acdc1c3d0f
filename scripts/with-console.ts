import { type BrowserContextOptions, chromium, type Page } from "@playwright/test";
import type { Caller, Sayso } from "@/bench/seed/sample";
import { chromiumPath } from "./chromium.js";

/** The part of e2e/support/console.ts that scripts use. */
export interface RunningConsole extends Pick<Sayso, "url" | "admin" | "agent" | "close"> {
  withKey(role: string, fields: object): Promise<Caller>;
}

/** The built console on throw-away data, and a browser that is signed in as a reviewer or an admin. */
export async function withConsole(
  { realGuard, role, ...window }: { realGuard: boolean; role: "reviewer" | "admin" } & BrowserContextOptions,
  use: (sayso: RunningConsole, page: Page) => Promise<void>,
): Promise<void> {
  // Test support carries no annotations, so it is loaded out of the type checker's sight.
  const { startConsole, signIn } = await import(new URL("../e2e/support/console.ts", import.meta.url).href);
  const sayso: RunningConsole = await startConsole({ realGuard, people: [role] });
  try {
    const browser = await chromium.launch({ executablePath: chromiumPath });
    try {
      const page = await browser.newPage(window);
      page.setDefaultTimeout(120_000);
      await signIn(page, sayso, role, "/history");
      await use(sayso, page);
    } finally {
      await browser.close();
    }
  } finally {
    await sayso.close();
  }
}
