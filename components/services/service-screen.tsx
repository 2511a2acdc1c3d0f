"use client";

import { History, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import type { Service } from "@/lib/contract/services";
import { path, queryString } from "@/lib/queries/api";
import { useService, useTuning } from "@/lib/queries/services";
import { ModeBadge, ModeNotice, PauseButton } from "./mode";
import { SettingsForm } from "./settings-form";
import { Tuner } from "./tau/tuner";
import { Versions } from "./versions";

function LoadedService({ service }: { service: Service }): ReactNode {
  const { name } = service;
  const tuning = useTuning(name);
  const title = (
    <span className="flex flex-wrap items-center gap-x-2.5">
      <Text>{name}</Text> <ModeBadge mode={service.mode} />
    </span>
  );
  const actions = (
    <>
      <ButtonLink href={`/history${queryString({ service: name })}`}>
        <History aria-hidden /> History
      </ButtonLink>
      <ButtonLink href={path`/services/${name}/ontology`}>
        <Undo2 aria-hidden /> Ontology
      </ButtonLink>
      <PauseButton service={service} />
    </>
  );
  return (
    <Page title={title} description="A saved change applies to the next action." actions={actions}>
      <ModeNotice service={service} />
      <Loaded query={tuning}>{(data) => <Tuner service={service} tuning={data} />}</Loaded>
      <SettingsForm service={service} />
      <Versions service={service} />
    </Page>
  );
}

export function ServiceScreen({ name }: { name: string }): ReactNode {
  return <Loaded query={useService(name)}>{(service) => <LoadedService key={name} service={service} />}</Loaded>;
}
