// Usage: npm run bench:pages [-- ACTIONS]
// How long each page waits for its data on PostgreSQL, beside a store a tenth of the size.
import { comparePages, type Stored } from "./pages/compare";
import { startSeeded } from "./seed-actions";

async function withStored(size: number, use: (stored: Stored) => Promise<void>): Promise<void> {
  const sayso = await startSeeded(size, { searchable: true });
  await use({ size, sayso }).finally(sayso.close);
}

const size = Number(process.argv[2] ?? 1_000_000);
await withStored(size / 10, (small) => withStored(size, (large) => comparePages(small, large)));
