import { mcpPrefixOf } from "./ontology";

export function wordSet(text: string): ReadonlySet<string> {
  return new Set(text.trim().split(/\s+/));
}

export const READS = wordSet(`get list read search find fetch lookup look query retrieve describe show view check count
  calculate calc compute estimate inspect browse preview grep glob ls cat stat head tail diff peek exists is has can
  think compare validate analyze analyse summarize explain whoami ping tree`);

/** As a name's last word these mean a read too: `order_status`. */
export const READ_ENDINGS = wordSet("status info details history");

export const DELETES = wordSet(`delete del remove rm rmdir drop destroy purge erase wipe truncate clear terminate kill
  revoke unlink shred prune discard trash flush uninstall`);

export const SENDS = wordSet(`send publish notify broadcast reply forward tweet announce pay wire withdraw deploy push
  upload submit`);

export const GRANTS = wordSet("grant invite authorize authorise promote elevate chmod chown allow permit");

const CHANGES = wordSet(`create add insert update upsert set put patch write edit modify change replace rename move copy
  save apply execute exec cancel close reopen approve reject deny accept decline assign unassign mark enable disable
  activate deactivate suspend resume pause start stop restart reboot reset restore revert rollback install sync import
  lock unlock block unblock ban register subscribe unsubscribe attach detach append make generate buy sell rotate toggle
  fix resolve archive migrate provision renew redeem reserve confirm finalize void mute ack acknowledge consume claim
  increment decrement pop dequeue enqueue overwrite sign dismiss merge checkout place click press manage`);

/** Verbs that also name things: `refund_order` writes, `get_refund` does not. */
export const SENDING_NOUNS = wordSet("email mail message post transfer refund charge share sms payout comment");
const CHANGING_NOUNS = wordSet("order book commit run schedule return exchange trigger release build trade deposit");

export function alwaysWrites(word: string): boolean {
  return DELETES.has(word) || SENDS.has(word) || GRANTS.has(word) || CHANGES.has(word);
}

export function mayWrite(word: string): boolean {
  return alwaysWrites(word) || SENDING_NOUNS.has(word) || CHANGING_NOUNS.has(word);
}

/** The words of a name in any style, without an MCP server's prefix. */
export function wordsOf(name: string): string[] {
  const spaced = name.slice(mcpPrefixOf(name).length).replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, " ");
  return spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
