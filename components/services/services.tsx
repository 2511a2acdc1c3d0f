"use client";

import { Plus, SlidersHorizontal, TriangleAlert } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Checkbox, Field, Input } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Page } from "@/components/ui/page";
import { Empty, Loaded } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { Text } from "@/components/ui/text";
import { foldedName } from "@/lib/contract/fields";
import type { ServiceOverview } from "@/lib/contract/services";
import { path } from "@/lib/queries/api";
import { useChangeService, useServiceOverviews } from "@/lib/queries/services";
import { formatCount, formatShare, formatTau } from "./figures";
import { ModeBadge } from "./mode";
import { settingText } from "./setting-words";

function AddService({ taken, onClose }: { taken: string[]; onClose(): void }): ReactNode {
  const router = useRouter();
  const change = useChangeService();
  const [error, setError] = useState<Error | null>(null);
  const add = (value: (field: string) => string): void => {
    const name = foldedName.safeParse(value("name")).data;
    if (name === undefined || taken.includes(name)) {
      setError(new Error(name ? `There is already a service ${name}.` : "A name cannot be blank, . or .."));
      return;
    }
    setError(null);
    // Version 1 is a service that nobody has set up, so this never overwrites an admin's settings.
    const settings = { name, version: 1, mode: value("shadow") ? "shadow" : "enforce" } as const;
    change.mutate(settings, { onSuccess: () => router.push(path`/services/${name}`) });
  };
  return (
    <FormDialog
      title="Add a service"
      verb="Add service"
      mutation={{ ...change, error: error ?? change.error }}
      onSubmit={add}
      onClose={onClose}
    >
      <Field label="Name" hint="As your agents will send it, such as billing.">
        <Input name="name" required maxLength={200} autoComplete="off" />
      </Field>
      <Checkbox name="shadow">Start in shadow mode, where everything runs</Checkbox>
    </FormDialog>
  );
}

function Row({ service }: { service: ServiceOverview }): ReactNode {
  const { name, week, warning } = service;
  return (
    <tr className="whitespace-nowrap hover:bg-canvas">
      <td className="min-w-32 whitespace-normal">
        <Link
          href={path`/services/${name}`}
          prefetch={false}
          className="wrap-anywhere block py-1 font-medium hover:underline"
        >
          <Text>{name}</Text>
        </Link>
      </td>
      <td>
        <div className="flex gap-1.5">
          <ModeBadge mode={service.mode} />
          {warning && (
            <Badge tone={warning.significant ? "bad" : "warn"}>
              <TriangleAlert aria-hidden /> Misses over target
            </Badge>
          )}
        </div>
      </td>
      <td>
        {formatTau(service.tau)} {!service.tauIsSet && <span className="text-muted text-xs">preset</span>}
      </td>
      <td>{formatCount(week.actions)}</td>
      <td>{week.actions > 0 ? formatShare(week.asks / week.actions) : "–"}</td>
      <td className={service.budget ? undefined : "text-muted"}>{settingText("budget", service)}</td>
      <td>{settingText("spotCheckRate", service)}</td>
    </tr>
  );
}

export function Services(): ReactNode {
  const query = useServiceOverviews();
  const [adding, setAdding] = useState(false);
  const add = (
    <Button variant="primary" onClick={() => setAdding(true)}>
      <Plus aria-hidden /> Add a service
    </Button>
  );
  return (
    <Page
      title="Services"
      description="The systems that your agents act on. Each has its own τ, budget and mode."
      actions={add}
    >
      <Loaded query={query}>
        {(services) =>
          services.length === 0 ? (
            <Empty icon={SlidersHorizontal} title="No services yet">
              A service appears with its first action. Add one now to set it up beforehand.
            </Empty>
          ) : (
            <Table
              stacks
              label="Services"
              columns={["Service", "Status", "τ", "Actions in 7 days", "Asked", "Budget", "Spot checks"]}
            >
              {services.map((service) => (
                <Row key={service.name} service={service} />
              ))}
            </Table>
          )
        }
      </Loaded>
      {adding && <AddService taken={query.data?.map(({ name }) => name) ?? []} onClose={() => setAdding(false)} />}
    </Page>
  );
}
