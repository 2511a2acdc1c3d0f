"use client";

import { MutationCache, QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { z } from "zod";
import { ApiError } from "@/lib/queries/api";
import { goToSignIn } from "@/lib/queries/session";

// Otherwise zod probes for eval, which the content security policy forbids.
z.config({ jitless: true });

function createClient(): QueryClient {
  const onError = (error: Error): void => {
    if (error instanceof ApiError && error.status === 401) goToSignIn();
  };
  const isOurFault = (error: Error): boolean => error instanceof ApiError && error.status >= 400 && error.status < 500;
  return new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
    defaultOptions: {
      queries: { retry: (failures, error) => failures < 1 && !isOurFault(error), networkMode: "always" },
      // By default a decision made offline would be sent whenever the network returns.
      mutations: { networkMode: "always" },
    },
  });
}

export function Providers({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(createClient);
  return <QueryClientProvider client={client}>{children}</QueryClientProvider>;
}
