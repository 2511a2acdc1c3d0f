import { percentile, report } from "./figures";
import { type Database, startServe } from "./processes";

const STARTS = 5;

/** From starting the process until /api/health answers 200. The first start, which migrates, is not counted. */
export async function warmStart(database: Database): Promise<void> {
  const seconds: number[] = [];
  for (let n = 0; n <= STARTS; n++) {
    const start = performance.now();
    const { url, stop } = await startServe(database);
    const { status } = await fetch(`${url}/api/health`);
    if (n > 0) seconds.push((performance.now() - start) / 1000);
    await stop();
    if (status !== 200) throw new Error(`/api/health answered ${status}.`);
  }
  const figure = percentile(seconds, 0.5);
  report({
    measure: "Warm start to healthy",
    database: database.name,
    unit: "s",
    figure,
    against: 5,
    of: "the limit",
    target: { atMost: 1 },
  });
}
