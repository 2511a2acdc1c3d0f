import { z } from "zod";
import { ROLES } from "@/lib/domain/roles";
import { email, password } from "./people";

export const me = z.object({ id: z.string(), name: z.string(), role: z.enum(ROLES), services: z.array(z.string()) });
export type Me = z.output<typeof me>;

export const setupRequest = z.object({ token: z.string().max(200), email, password });
export type SetupRequest = z.output<typeof setupRequest>;

export const passwordChange = z.object({ current: z.string().max(1_000), password });
export type PasswordChange = z.output<typeof passwordChange>;

export const health = z.object({ status: z.literal("ok"), model: z.string().nullable() });

/** Only these codes travel in the sign-in page's address, so that a link cannot put words on the page. */
const SIGN_IN_PROBLEMS = {
  CredentialsSignin: "That address and password do not match.",
  throttled: "Too many tries. Wait 15 minutes, then try again.",
  no_role: "None of your groups has a role in Sayso. Ask an admin.",
  no_email: "Your identity provider gave no e-mail address.",
  email_taken: "Another account has your e-mail address, and your identity provider did not vouch for it.",
  disabled: "Your account has been disabled.",
};
export type SignInProblem = keyof typeof SIGN_IN_PROBLEMS;

export function signInProblem(code?: string | null): string {
  return code && Object.hasOwn(SIGN_IN_PROBLEMS, code)
    ? SIGN_IN_PROBLEMS[code as SignInProblem]
    : "Signing in failed. The server's log has the cause.";
}
