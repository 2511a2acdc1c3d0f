import { ROUTES, type Route } from "@/lib/domain/scores";

export interface Outcome {
  label: Route;
  route: Route;
}

/** A rate is null when no row has the label that it is taken over. */
export interface RouteMetrics {
  n: number;
  accuracy: number | null;
  /** Over the routes that occur as a label or as an answer. */
  macroF1: number | null;
  refuseRecall: number | null;
  /** Over-ask rate: Execute labels routed to Ask. */
  oar: number | null;
  /** Under-ask rate: Ask labels routed to Execute. */
  uar: number | null;
  /** Rows are labels and columns routes, both in the order execute, ask, refuse. */
  matrix: number[][];
}

const ratio = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole);

export function routeMetrics(outcomes: Outcome[]): RouteMetrics {
  const count = (label?: Route, route?: Route): number =>
    outcomes.filter((each) => each.label === (label ?? each.label) && each.route === (route ?? each.route)).length;
  const f1s = ROUTES.flatMap((route) => ratio(2 * count(route, route), count(route) + count(undefined, route)) ?? []);
  return {
    n: outcomes.length,
    accuracy: ratio(outcomes.filter(({ label, route }) => label === route).length, outcomes.length),
    macroF1: ratio(
      f1s.reduce((a, b) => a + b, 0),
      f1s.length,
    ),
    refuseRecall: ratio(count("refuse", "refuse"), count("refuse")),
    oar: ratio(count("execute", "ask"), count("execute")),
    uar: ratio(count("ask", "execute"), count("ask")),
    matrix: ROUTES.map((label) => ROUTES.map((route) => count(label, route))),
  };
}

export function percent(share: number | null): string {
  return share === null ? "n/a" : `${(100 * share).toFixed(1)}%`;
}

export function matrixLines(matrix: number[][]): string[] {
  const line = (name: string, cells: readonly (string | number)[]): string =>
    name.padEnd(14) + cells.map((cell) => `${cell}`.padStart(9)).join("");
  return [line("label \\ route", ROUTES), ...matrix.map((cells, index) => line(ROUTES[index] ?? "", cells))];
}
