"use client";

import type { ReactNode } from "react";
import { Failure } from "@/components/ui/states";

export default function ConsoleError({ error, reset }: { error: Error; reset(): void }): ReactNode {
  return <Failure error={error} retry={reset} />;
}
