import { z } from "zod";
import { jsonObject } from "@/lib/contract/fields";
import { bound } from "@/lib/contract/memory";
import type { PrecedentFacts } from "@/lib/domain/memory/precedent";
import { EFFECTS, type Rule } from "@/lib/domain/memory/rule";
import { ruleWords } from "@/lib/domain/memory/words";
import type { Actor } from "../actor";
import type { Prisma, MemoryItem as Row } from "../db/generated/client";
import { newId } from "../digest";

export type ItemRow = Row;
export type NewItem = Prisma.MemoryItemCreateManyInput;
/** What an item says, apart from whose it is. */
export type Content = Omit<NewItem, "id" | "persona" | "ownerId" | "owner">;

const ruleBody = z.object({ bounds: z.array(bound), otherArguments: z.boolean() });
const seenCall = z.object({ args: jsonObject, seen: z.array(z.string()) });
const precedentBody = seenCall.extend({
  liftable: z.boolean(),
  targets: z.array(z.string()),
  proposed: seenCall.extend({ digest: z.string() }).optional(),
});

function readBody<Body>(schema: z.ZodType<Body>, text: string): Body | null {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return null;
  }
}

/** Null if it cannot be read, as when a later release wrote a kind of bound that this one lacks. */
export function ruleOf({ effect, service, tool, digest, body }: ItemRow): Rule | null {
  const [read, known] = [readBody(ruleBody, body), EFFECTS.find((each) => each === effect)];
  return read && known ? { effect: known, service, tool, ...read, pin: digest ?? undefined } : null;
}

export function factsOf({ body }: Pick<ItemRow, "body">): PrecedentFacts | null {
  return readBody(precedentBody, body);
}

export function ruleContent(rule: Rule): Content {
  const { effect, service, tool, bounds, otherArguments, pin } = rule;
  const body = JSON.stringify({ bounds, otherArguments });
  return { kind: "rule", effect, service, tool, digest: pin ?? null, text: ruleWords(rule), body };
}

export function newItem(actor: Actor, persona: string, version: number, content: Content): NewItem {
  return { ...content, id: newId("mem"), persona, version, ownerId: actor.id, owner: actor.name };
}

export function daysAfter(now: Date, days: number | null): Date | null {
  return days === null ? null : new Date(now.getTime() + days * 86_400_000);
}

/** A `where` clause for the items in force. */
export function inForce(now: Date): Prisma.MemoryItemWhereInput {
  return { revokedAt: null, OR: [{ expiresAt: null }, { expiresAt: { gt: now } }] };
}

/** A `where` clause for the items that the actor may see: those of their services, and those of all. */
export function visibleTo({ services }: Actor): Prisma.MemoryItemWhereInput {
  return services.length > 0 ? { OR: [{ service: null }, { service: { in: services } }] } : {};
}
