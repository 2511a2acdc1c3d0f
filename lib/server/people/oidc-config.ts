import { z } from "zod";
import { validate } from "@/lib/contract/errors";
import type { Role } from "@/lib/domain/roles";

const groups = z
  .string()
  .default("")
  .transform((list) =>
    list
      .split(",")
      .map((group) => group.trim())
      .filter(Boolean),
  );

const environment = z
  .object({
    SAYSO_OIDC_ISSUER: z.url({ protocol: /^https?$/ }),
    SAYSO_OIDC_CLIENT_ID: z.string(),
    SAYSO_OIDC_CLIENT_SECRET: z.string(),
    SAYSO_OIDC_NAME: z.string().default("single sign-on"),
    SAYSO_OIDC_SCOPE: z.string().default("openid email profile groups"),
    SAYSO_OIDC_GROUPS_CLAIM: z.string().default("groups"),
    SAYSO_OIDC_ADMINS: groups,
    SAYSO_OIDC_REVIEWERS: groups,
    SAYSO_OIDC_MANAGERS: groups,
  })
  .refine(
    (env) => env.SAYSO_OIDC_ADMINS.length + env.SAYSO_OIDC_REVIEWERS.length + env.SAYSO_OIDC_MANAGERS.length > 0,
    {
      path: ["SAYSO_OIDC_REVIEWERS"],
      error: "name a group here, or in SAYSO_OIDC_ADMINS or SAYSO_OIDC_MANAGERS; otherwise nobody can sign on",
    },
  );

export interface OidcConfig {
  issuer: string;
  clientId: string;
  clientSecret: string;
  name: string;
  scope: string;
  groupsClaim: string;
  /** The first role that one of a person's groups gives is theirs. */
  roles: [Role, string[]][];
}

export function readOidcConfig(variables: Record<string, string | undefined>): OidcConfig | undefined {
  if (!Object.keys(variables).some((name) => name.startsWith("SAYSO_OIDC_"))) return undefined;
  const env = validate(environment, variables);
  return {
    issuer: env.SAYSO_OIDC_ISSUER.replace(/\/+$/, ""),
    clientId: env.SAYSO_OIDC_CLIENT_ID,
    clientSecret: env.SAYSO_OIDC_CLIENT_SECRET,
    name: env.SAYSO_OIDC_NAME,
    scope: env.SAYSO_OIDC_SCOPE,
    groupsClaim: env.SAYSO_OIDC_GROUPS_CLAIM,
    roles: [
      ["admin", env.SAYSO_OIDC_ADMINS],
      ["reviewer", env.SAYSO_OIDC_REVIEWERS],
      ["manager", env.SAYSO_OIDC_MANAGERS],
    ],
  };
}
