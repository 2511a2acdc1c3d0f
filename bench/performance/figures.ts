export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}

export interface Comparison {
  measure: string;
  database: string;
  unit: string;
  figure: number;
  against: number;
  /** What it is measured against. */
  of: string;
  target: { atMost: number } | { atLeast: number };
}

export function report({ measure, database, unit, figure, against, of, target }: Comparison): void {
  const ratio = figure / against;
  const [bound, holds] =
    "atMost" in target
      ? [`≤ ${target.atMost}×`, ratio <= target.atMost]
      : [`≥ ${target.atLeast}×`, ratio >= target.atLeast];
  const shown = (value: number): string => `${value.toFixed(value < 100 ? 1 : 0)} ${unit}`;
  const cells = [measure, database, shown(figure), `${shown(against)}, ${of}`, `${ratio.toFixed(2)}×`, bound];
  console.log(`| ${cells.join(" | ")} | ${holds ? "yes" : "no"} |`);
}
