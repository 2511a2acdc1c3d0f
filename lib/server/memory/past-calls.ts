import type { PastCall } from "@/lib/domain/memory/precedent";
import type { Rule } from "@/lib/domain/memory/rule";
import { callOf } from "../actions/action-row";
import { type Actor, serviceScope } from "../actor";
import type { Tx } from "../db/client";
import { factsOf, type ItemRow, inForce } from "./stored-item";

/** Reach and suggestions look this far back, for each kind of decision, so that approvals never crowd out a denial. */
const LATEST = 1_000;
const LATEST_EXECUTED = 300;

type Tool = Pick<Rule, "service" | "tool">;

export async function precedentsOf(db: Tx, actor: Actor, persona: string, { service, tool }: Tool): Promise<ItemRow[]> {
  const where = { persona, kind: "precedent", tool: tool ?? undefined, ...serviceScope(actor, service ?? undefined) };
  const latest = (effect: string[]): Promise<ItemRow[]> =>
    db.memoryItem.findMany({
      where: { ...where, ...inForce(new Date()), effect: { in: effect } },
      orderBy: { seq: "desc" },
      take: LATEST,
    });
  return [...(await latest(["approve"])), ...(await latest(["deny", "answer"]))];
}

export function pastCallsOf(row: ItemRow): PastCall[] {
  const facts = factsOf(row);
  if (!facts || row.effect === "answer") return [];
  const { args, seen, liftable, proposed } = facts;
  const shared = { service: row.service ?? "", tool: row.tool ?? "", liftable };
  const decided: PastCall = {
    ...shared,
    args,
    digest: row.digest ?? "",
    seen: (arg) => seen.includes(arg),
    outcome: row.effect === "approve" ? "approved" : "denied",
    teaches: row.teaches,
  };
  if (!proposed) return [decided];
  return [
    decided,
    { ...shared, ...proposed, seen: (arg) => proposed.seen.includes(arg), outcome: "denied", teaches: false },
  ];
}

/** The calls that a rule's reach is counted over. A restriction would also have held back some that ran unasked. */
export async function historyFor(
  db: Tx,
  actor: Actor,
  persona: string,
  rule: Tool & Pick<Rule, "effect">,
): Promise<PastCall[]> {
  const decided = (await precedentsOf(db, actor, persona, rule)).flatMap(pastCallsOf);
  if (rule.effect === "allow") return decided;
  const executed = await db.action.findMany({
    where: {
      persona,
      route: "execute",
      tool: rule.tool ?? undefined,
      ...serviceScope(actor, rule.service ?? undefined),
    },
    select: { service: true, tool: true, args: true, digest: true },
    orderBy: { seq: "desc" },
    take: LATEST_EXECUTED,
  });
  const ran = { seen: () => false, outcome: "executed", liftable: false, teaches: false } as const;
  return [...decided, ...executed.map((action) => ({ ...action, ...callOf(action), ...ran }))];
}
