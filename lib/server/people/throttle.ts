import type { Db } from "../db/client";
import { derivedId } from "../digest";

const WINDOW_MS = 15 * 60 * 1000;
/** The wider limits are higher, so that a stranger's guesses from one address do not lock the owner out. */
const MOST = { pair: 10, address: 100, account: 100 };

function countersOf(email: string, address: string): { id: string; most: number }[] {
  return [
    { id: derivedId("pair", email, address), most: MOST.pair },
    { id: derivedId("address", address), most: MOST.address },
    { id: derivedId("account", email), most: MOST.account },
  ];
}

/** Counts a try before the password is checked, so that parallel guesses cannot outrun the count. False past a limit. */
export async function admitTry(db: Db, email: string, address: string): Promise<boolean> {
  await db.passwordTries.deleteMany({ where: { since: { lt: new Date(Date.now() - WINDOW_MS) } } });
  for (const { id, most } of countersOf(email, address)) {
    const { count } = await db.passwordTries.upsert({
      where: { id },
      create: { id, count: 1, since: new Date() },
      update: { count: { increment: 1 } },
    });
    if (count > most) return false;
  }
  return true;
}

/** A right password is no guess. */
export async function forgiveTry(db: Db, email: string, address: string): Promise<void> {
  const [pair, ...wider] = countersOf(email, address).map(({ id }) => id);
  await db.passwordTries.deleteMany({ where: { id: pair } });
  await db.passwordTries.updateMany({ where: { id: { in: wider } }, data: { count: { decrement: 1 } } });
}
