import { resolve } from "node:path";
import { z } from "zod";
import { validate } from "@/lib/contract/errors";
import { type OidcConfig, readOidcConfig } from "./people/oidc-config";

const httpUrl = z
  .url({ protocol: /^https?$/, error: "must be an http or https address" })
  .transform((url) => url.replace(/\/+$/, ""));

const environment = z.object({
  SAYSO_DATA: z.string().default(".sayso"),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must start with postgresql://")
    .optional(),
  SAYSO_PUBLIC_URL: httpUrl.optional(),
  SAYSO_GUARD_URL: z
    .string()
    .transform((urls) => urls.split(",").map((url) => url.trim()))
    .pipe(z.array(httpUrl))
    .optional(),
  SAYSO_SLACK_API_URL: httpUrl.default("https://slack.com/api"),
  SAYSO_WORKER_TOKEN: z.string().optional(),
  SAYSO_ENCRYPTION_KEY: z
    .string()
    .transform((keys) => keys.split(",").map((key) => key.trim()))
    .refine((keys) => keys.every((key) => key.length >= 32), "each key must have at least 32 characters")
    .default([]),
  SAYSO_GUARD_DEADLINE: z.coerce.number().positive().max(300).default(10),
  SAYSO_TRUST_PROXY: z.stringbool().default(false),
  SAYSO_RETENTION_DAYS: z.coerce.number().int().min(2).max(36_500).optional(),
  SAYSO_RATE_LIMIT: z.coerce.number().positive().default(1_000),
  SAYSO_PENDING_LIMIT: z.coerce.number().int().positive().default(10_000),
});

export type Environment = Record<string, string | undefined>;

export interface Config {
  /** For the parts that read settings of their own. Empty variables are left out. */
  env: Environment;
  dataFolder: string;
  databaseUrl?: string;
  /** The address that people and links use, where it is not the one that Sayso listens on. */
  publicUrl?: string;
  /** Whether the last address in X-Forwarded-For is the caller's. */
  trustProxy: boolean;
  oidc?: OidcConfig;
  /** Without it, actions are kept for ever. */
  retentionDays?: number;
  guardUrls?: string[];
  slackApiUrl: string;
  workerToken?: string;
  /** For stored credentials. The first encrypts, and any of them decrypts. */
  encryptionKeys: string[];
  guardDeadlineSeconds: number;
  /** For each key: requests a second, and Asks that wait at once. */
  rateLimit: number;
  pendingLimit: number;
}

export function readConfig(variables: Environment): Config {
  const env = Object.fromEntries(Object.entries(variables).filter(([, value]) => value));
  const read = validate(environment, env);
  return {
    env,
    dataFolder: resolve(read.SAYSO_DATA),
    databaseUrl: read.DATABASE_URL,
    publicUrl: read.SAYSO_PUBLIC_URL,
    trustProxy: read.SAYSO_TRUST_PROXY,
    oidc: readOidcConfig(env),
    retentionDays: read.SAYSO_RETENTION_DAYS,
    guardUrls: read.SAYSO_GUARD_URL,
    slackApiUrl: read.SAYSO_SLACK_API_URL,
    workerToken: read.SAYSO_WORKER_TOKEN,
    encryptionKeys: read.SAYSO_ENCRYPTION_KEY,
    guardDeadlineSeconds: read.SAYSO_GUARD_DEADLINE,
    rateLimit: read.SAYSO_RATE_LIMIT,
    pendingLimit: read.SAYSO_PENDING_LIMIT,
  };
}
