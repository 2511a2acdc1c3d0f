import type { WordsReply } from "@/lib/contract/worker";
import type { Routing } from "@/lib/domain/routing";
import { wordRoute } from "@/lib/domain/wording";
import type { GuardResult } from "@/lib/guard/guard";
import type { App } from "../app";
import { log } from "../log";
import { type ActionRow, callOf, verdictOf } from "./action-row";
import { announce } from "./change-status";

async function storeWords(
  app: App,
  { id, status }: ActionRow,
  route: Routing["route"],
  words: WordsReply,
): Promise<void> {
  const changed = await app.db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT 1 FROM "Action" WHERE id = ${id} FOR NO KEY UPDATE`;
    const select = { id: true, service: true, status: true, tool: true, args: true, verdict: true };
    const action = await tx.action.findUnique({ where: { id }, select });
    // A decided action keeps the words that its reviewer saw.
    if (action?.status !== status) return null;
    const verdict = verdictOf(action);
    const wording = wordRoute({ route, reasons: verdict.reasons } as Routing, callOf(action), words);
    return tx.action.update({ where: { id }, data: { verdict: JSON.stringify({ ...verdict, ...wording }) }, select });
  });
  if (changed) announce(app, changed);
}

/**
 * A language model gives its route before it writes. This fetches its rationale and question afterwards, and puts
 * them in place of the stock ones. Never rejects; the caller does not wait for it.
 */
export async function followWords(app: App, action: ActionRow, result: GuardResult): Promise<void> {
  const { route } = action;
  if (!("words" in result && result.words) || (route !== "ask" && route !== "refuse")) return;
  const { askedByAgent, reasons } = verdictOf(action);
  if (askedByAgent || !reasons.some(({ source, lifted }) => source === "guard" && !lifted)) return;
  const words = await result.words(route);
  if (app.closing.aborted || !(words.rationale || words.question)) return;
  await storeWords(app, action, route, words).catch((error: Error) =>
    log.warn({ actionId: action.id, cause: error.name }, "The guard's words could not be stored."),
  );
}
