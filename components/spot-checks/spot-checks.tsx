"use client";

import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { Select } from "@/components/ui/field";
import { Page } from "@/components/ui/page";
import { queryString } from "@/lib/queries/api";
import { useServices } from "@/lib/queries/services";
import { Queue } from "./queue";

export function SpotChecks(): ReactNode {
  const service = useSearchParams().get("service") ?? "";
  const names = new Set([...(useServices().data ?? []).map(({ name }) => name), service].filter(Boolean));
  const filter = (
    <Select
      aria-label="Service"
      className="w-44"
      value={service}
      onChange={({ target }) => history.replaceState(null, "", `/spot-checks${queryString({ service: target.value })}`)}
    >
      <option value="">All services</option>
      {[...names].map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </Select>
  );
  return (
    <div className="mx-auto max-w-4xl">
      <Page
        title="Spot checks"
        description="A random sample, without what Sayso did. Your labels measure the guard, and no agent waits for them."
        actions={filter}
      >
        <Queue key={service} service={service} />
      </Page>
    </div>
  );
}
