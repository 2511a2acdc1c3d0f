import { SaysoError } from "@/lib/contract/errors";
import type { SlackMember } from "@/lib/contract/notifications";
import { rolesWith } from "@/lib/domain/roles";
import { type Actor, authorizeInstall } from "@/lib/server/actor";
import type { Store } from "@/lib/server/app";
import { isUniqueViolation } from "@/lib/server/db/client";
import { recordEvent } from "@/lib/server/events/record-event";

/** Everybody who may decide, and whoever is still linked although they no longer may. */
export async function listSlackMembers({ db }: Store, actor: Actor): Promise<{ items: SlackMember[] }> {
  authorizeInstall(actor);
  const linked = new Map((await db.slackMember.findMany()).map(({ userId, memberId }) => [userId, memberId]));
  const users = await db.user.findMany({
    where: { OR: [{ role: { in: [...rolesWith("review")] }, disabledAt: null }, { id: { in: [...linked.keys()] } }] },
    orderBy: { email: "asc" },
  });
  return { items: users.map(({ id, email }) => ({ userId: id, email, memberId: linked.get(id) ?? null })) };
}

/** Null unlinks. */
export async function linkSlackMember(
  { db }: Store,
  actor: Actor,
  userId: string,
  memberId: string | null,
): Promise<SlackMember> {
  authorizeInstall(actor);
  const user = await db.user.findUnique({ where: { id: userId } });
  if (!user) throw new SaysoError("not_found", "There is no such person.");
  const member = { userId, email: user.email, memberId };
  try {
    await db.$transaction(async (tx) => {
      if (memberId === null) await tx.slackMember.deleteMany({ where: { userId } });
      else await tx.slackMember.upsert({ where: { userId }, create: { userId, memberId }, update: { memberId } });
      await recordEvent(tx, actor, { type: "user.slack_linked", data: member });
    });
  } catch (error) {
    throw isUniqueViolation(error) ? new SaysoError("conflict", `${memberId} is linked to somebody else.`) : error;
  }
  return member;
}
