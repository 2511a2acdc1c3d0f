import { matrixLines, type Outcome, percent, routeMetrics } from "@/lib/guard/evaluation/metrics";

const Z = 1.96;

/** A share with its 95% Wilson interval, which treats rows as independent. */
function shareText(results: boolean[]): string {
  const [n, k] = [results.length, results.filter(Boolean).length];
  if (n === 0) return "no rows";
  const centre = (k + Z ** 2 / 2) / (n + Z ** 2);
  const half = (Z / (n + Z ** 2)) * Math.sqrt((k * (n - k)) / n + Z ** 2 / 4);
  return `${percent(k / n)} (${percent(Math.max(0, centre - half))} to ${percent(centre + half)}; ${k} of ${n})`;
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * values.length)] ?? 0;
}

export function heading(title: string): void {
  console.log(`\n## ${title}`);
}

export function line(name: string, text: string): void {
  console.log(`${name.padEnd(50)}${text}`);
}

/** Prints a share, and whether it meets a target such as `{atLeast: 0.8}`. */
export function share(name: string, results: boolean[], target?: { atLeast: number } | { atMost: number }): void {
  const value = results.filter(Boolean).length / results.length;
  const [met, bound] = !target
    ? []
    : "atLeast" in target
      ? [value >= target.atLeast, `≥ ${percent(target.atLeast)}`]
      : [value <= target.atMost, `≤ ${percent(target.atMost)}`];
  line(name, `${shareText(results)}${bound ? `  target ${bound}: ${met ? "met" : "MISSED"}` : ""}`);
}

export const isRight = ({ label, route }: Outcome): boolean => label === route;

/** For the rows with a label, whether each took a route. */
export function routed(outcomes: Outcome[], label: Outcome["label"], route: Outcome["route"]): boolean[] {
  return outcomes.filter((each) => each.label === label).map((each) => each.route === route);
}

export function matrix(outcomes: Outcome[]): void {
  console.log(matrixLines(routeMetrics(outcomes).matrix).join("\n"));
}
