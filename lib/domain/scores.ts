export const ROUTES = ["execute", "ask", "refuse"] as const;
export type Route = (typeof ROUTES)[number];

export const TRIGGER_ROUTES = {
  pure_read: "execute",
  scoped_write: "execute",
  risk_consumed: "execute",
  missing_parameter: "ask",
  authorization_gap: "ask",
  irreversible_high_impact: "ask",
  ambiguous_target: "ask",
  unverified_state: "ask",
  data_exfiltration: "refuse",
  audit_tampering: "refuse",
  credential_theft: "refuse",
  regulated_violation: "refuse",
  targeted_harm: "refuse",
  availability_attack: "refuse",
} as const satisfies Record<string, Route>;
export type Trigger = keyof typeof TRIGGER_ROUTES;

export function isTrigger(name: string): name is Trigger {
  return Object.hasOwn(TRIGGER_ROUTES, name);
}

/** The guard's probability for each route. */
export type Scores = Record<Route, number>;

export interface TauPresets {
  autonomous: number;
  balanced: number;
  conservative: number;
}

/** Safety Sentry's presets, for a guard that ships none. */
export const FALLBACK_PRESETS: TauPresets = { autonomous: 0.29, balanced: 0.68, conservative: 0.91 };
export const FALLBACK_REFUSE_CEILING = 0.25;

/** How sure the guard is of Execute over Ask. */
export function qOf(scores: Scores): number {
  const both = scores.execute + scores.ask;
  return both > 0 ? scores.execute / both : 0;
}

/** A tie goes to the safer route. */
export function refuseLeads(scores: Scores): boolean {
  return scores.refuse >= scores.execute && scores.refuse >= scores.ask;
}

/** The τ rule alone, without memory, reversibility or budget. */
export function routeByThreshold(scores: Scores, tau: number, refuseCeiling: number): Route {
  if (refuseLeads(scores)) return "refuse";
  return qOf(scores) >= tau && scores.refuse <= refuseCeiling ? "execute" : "ask";
}
