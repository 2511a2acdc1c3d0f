import { z } from "zod";

// Apart from errors.ts, so that the client and the hook never load zod.
export const errorReply = z.object({ error: z.looseObject({ code: z.string(), message: z.string() }) });
