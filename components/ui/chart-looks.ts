/** What every Recharts chart shares, in the console's own colours. */
export const AXIS = { tickLine: false, axisLine: false, tick: { fill: "var(--muted)", fontSize: 11 } };
export const TOOLTIP = { background: "var(--surface)", border: "1px solid var(--line)", borderRadius: 8, fontSize: 12 };
