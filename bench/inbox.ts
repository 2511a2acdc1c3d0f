// Usage: npm run build && npm run bench:inbox [-- ASKS]
// How the inbox opens and scrolls when it is long, beside a short one in the same browser.
import type { Page } from "@playwright/test";
import { type RunningConsole, withConsole } from "@/scripts/with-console";

const [SHORT, LONG] = [250, Number(process.argv[2] ?? 5_000)];
const FRAMES = 240;
/** A brisk wheel: 2,400 px a second. */
const WHEEL_PX = 40;
/** At 60 Hz, a frame this long missed its turn. */
const LATE_MS = 25;

async function ask({ agent }: RunningConsole, from: number, to: number): Promise<void> {
  let next = from;
  const sender = async (): Promise<void> => {
    while (next < to)
      await agent.submit({ task: "[ask]", action: { tool: "refund", args: { order: next++, amount: 60 } } });
  };
  await Promise.all(Array.from({ length: 8 }, sender));
}

/** The time of each frame while the list moves by `step` a frame, or from end to end if that is null. */
async function scroll(page: Page, step: number | null): Promise<number[]> {
  const times = await page.getByRole("list", { name: "Asks" }).evaluate(
    async (list, { step, frames }) => {
      const scroller = list.parentElement as HTMLElement;
      const distance = step ?? scroller.scrollHeight / frames;
      const stamps: number[] = [];
      for (let frame = 0; frame <= frames; frame++) {
        stamps.push(await new Promise(requestAnimationFrame));
        scroller.scrollTop = frame * distance;
      }
      return stamps.slice(1).map((stamp, index) => stamp - (stamps[index] ?? 0));
    },
    { step, frames: FRAMES },
  );
  return times.toSorted((a, b) => a - b);
}

async function elapsed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Reads the CPU time of the page's main thread, in ms, which other programs on the machine do not stretch. */
async function cpuClock(page: Page): Promise<() => Promise<number>> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
  };
}

async function measure(sayso: RunningConsole, page: Page): Promise<Record<string, number>> {
  const rows = page.getByRole("list", { name: "Asks" }).getByRole("listitem");
  const filled = async (): Promise<void> => {
    await rows.first().waitFor();
    await rows.filter({ hasText: "Loading" }).first().waitFor({ state: "detached" });
  };
  const open = async (): Promise<void> => {
    await page.goto(`${sayso.url}/inbox`);
    await Promise.all([filled(), page.getByRole("button", { name: "Approve" }).waitFor()]);
  };
  await open();
  const figures: Record<string, number> = { "Open, to the first card, ms": await elapsed(open) };
  const cpu = await cpuClock(page);
  for (const [name, step] of [
    ["Wheel", WHEEL_PX],
    ["Drag from end to end", null],
  ] as const) {
    const before = await cpu();
    const times = await scroll(page, step);
    figures[`${name}: CPU a frame, ms`] = ((await cpu()) - before) / FRAMES;
    figures[`${name}: median frame, ms`] = times[FRAMES / 2] ?? 0;
    figures[`${name}: late frames of ${FRAMES}`] = times.filter((ms) => ms > LATE_MS).length;
    await filled();
  }
  figures["Rows in the page"] = await rows.count();

  const reply = page.waitForResponse(/\/api\/v1\/inbox\?/);
  await ask(sayso, 0, 1);
  figures["Bytes fetched to list one arrival"] = (await (await reply).body()).length;
  await page.goto("about:blank");
  return figures;
}

await withConsole(
  { realGuard: false, role: "reviewer", viewport: { width: 1440, height: 900 } },
  async (sayso, page) => {
    await page.goto("about:blank");
    await ask(sayso, 0, SHORT);
    const short = await measure(sayso, page);
    await ask(sayso, SHORT + 1, LONG);
    const long = await measure(sayso, page);
    console.log(`| | ${SHORT} Asks | ${LONG} Asks | Ratio |\n|---|---|---|---|`);
    for (const [name, base] of Object.entries(short)) {
      const value = long[name] ?? 0;
      console.log(
        `| ${name} | ${+base.toFixed(1)} | ${+value.toFixed(1)} | ${base ? (value / base).toFixed(2) : ""} |`,
      );
    }
  },
);
