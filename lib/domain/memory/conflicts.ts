import type { Json } from "../json";
import { shellLineOf } from "../shell";
import { boundAllows, boundRestricts } from "./bounds";
import { lineBoundOf } from "./match";
import { type Bound, listedValues, type Rule, type Subject } from "./rule";
import { coverLine, lineRuns } from "./shell-line";

/** Values on the edge of a bound. Two bounds of one kind overlap if either admits an edge of the other. */
function edgesOf(bound: Bound): Json[] {
  if (bound.kind === "domain") return [`a@${bound.value}`];
  return listedValues(bound) ?? ("value" in bound ? [bound.value] : []);
}

function boundsOverlap(allow: Rule, allowed: Bound, restriction: Rule, held: Bound): boolean {
  if ([allowed.kind, held.kind].some((kind) => kind === "any" || kind === "seen")) return true;
  return [...edgesOf(allowed), ...edgesOf(held)].some((value) => {
    const subject: Subject = { service: "", tool: allow.tool ?? "", args: { value }, digest: "", seen: () => true };
    const line = shellLineOf({ tool: subject.tool, args: { [allowed.arg]: value } })?.line;
    const [covers, holds] = [lineBoundOf(allow, allowed.arg), lineBoundOf(restriction, held.arg)];
    if (line !== undefined && covers && holds)
      return coverLine(line, covers.patterns) && holds.patterns.some((pattern) => lineRuns(line, pattern) === "yes");
    return (
      boundAllows({ ...allowed, arg: "value" }, subject) && boundRestricts({ ...held, arg: "value" }, subject) === "yes"
    );
  });
}

/** Whether some call could match both an allow rule and a restriction, which then wins. */
export function overlap(allow: Rule, restriction: Rule): boolean {
  const sameTool =
    (restriction.service ?? allow.service) === allow.service && (restriction.tool ?? allow.tool) === allow.tool;
  if (!sameTool) return false;
  if (allow.pin && restriction.pin) return allow.pin === restriction.pin;
  const names = (rule: Rule, arg: string): Bound | undefined => rule.bounds.find((bound) => bound.arg === arg);
  const needsMore = allow.bounds.some(({ arg, kind }) => kind !== "any" && !names(restriction, arg));
  if (needsMore && !restriction.otherArguments) return false;
  return restriction.bounds.every((held) => {
    const allowed = names(allow, held.arg);
    return allowed ? boundsOverlap(allow, allowed, restriction, held) : held.kind === "any";
  });
}
