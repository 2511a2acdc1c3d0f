import type { Workplace } from "./errand";
import { openMailbox } from "./mailbox";
import { openRepository } from "./repository";
import { openShop } from "./shop";

/** The shop comes twice, so that it gets half of the work. */
export function openWorkplaces(): [Workplace, ...Workplace[]] {
  const shop = openShop();
  return [shop, openMailbox(), openRepository(), shop];
}
