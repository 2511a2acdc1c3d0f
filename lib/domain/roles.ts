export const PERSON_ROLES = ["reviewer", "admin", "manager"] as const;
export const ROLES = ["agent", ...PERSON_ROLES] as const;
export type Role = (typeof ROLES)[number];

/** The one role table. */
const PERMISSIONS = {
  submit: ["agent"],
  /** An agent reads and cancels only its own actions. */
  readAction: ROLES,
  cancel: ["agent", "reviewer", "admin"],
  planUndo: ROLES,
  /** Lists of actions, runs and services. */
  browse: PERSON_ROLES,
  /** Decisions, spot checks, and confirming actions afterwards. */
  review: ["reviewer", "admin"],
  /** Services, memory, people, keys, models and destinations. */
  administer: ["admin"],
  measure: ["manager", "admin"],
} as const satisfies Record<string, readonly Role[]>;
export type Permission = keyof typeof PERMISSIONS;

export function rolesWith(permission: Permission): readonly Role[] {
  return PERMISSIONS[permission];
}

export function may(role: Role, permission: Permission): boolean {
  return rolesWith(permission).includes(role);
}
