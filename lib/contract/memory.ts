import { z } from "zod";

/** `true` saves the narrowest rule. */
export const rememberChoice = z.boolean();
export type RememberChoice = z.output<typeof rememberChoice>;
