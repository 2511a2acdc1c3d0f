const UNITS = [
  [2 * 86_400, 86_400, "days"],
  [2 * 3_600, 3_600, "h"],
  [90, 60, "min"],
] as const;

/** Such as `4.2 s`, `9 min` or `3 days`. */
export function formatDuration(seconds: number): string {
  const unit = UNITS.find(([from]) => seconds >= from);
  if (unit) return `${Math.round(seconds / unit[1])} ${unit[2]}`;
  return `${Number(seconds.toFixed(seconds < 10 ? 1 : 0))} s`;
}
