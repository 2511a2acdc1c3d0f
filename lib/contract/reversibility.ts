import { z } from "zod";
import { isJsonObject } from "@/lib/domain/json";
import type { Assessment } from "@/lib/domain/reversibility/assess";

export const assessment = z.custom<Assessment>(isJsonObject).meta({ type: "object" });
