"use client";

import { type ReactNode, useState } from "react";
import { namesIn, ScopeField } from "@/components/access/fields";
import { Field, Input, Select } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { DESTINATION_KINDS, type Destination, type DestinationKind } from "@/lib/contract/notifications";
import { useDeleteDestination, useSaveDestination } from "@/lib/queries/notifications";
import { KINDS } from "./kinds";
import { TargetFields, targetIn } from "./target-fields";

const TIMINGS = { once: "At once", remind: "At once, and remind", escalate: "Later, as a second group" };
const TIMING_HINTS = {
  remind: "An Ask that expires sooner is reminded of halfway through its life.",
  escalate: "It hears only of Asks that are still waiting then, or are three quarters of the way to expiring.",
};
const USUAL_SECONDS = 30 * 60;

function TimingFields({ destination }: { destination?: Destination }): ReactNode {
  const { remindAfter, escalateAfter } = destination ?? {};
  const [timing, setTiming] = useState<keyof typeof TIMINGS>(
    escalateAfter ? "escalate" : remindAfter ? "remind" : "once",
  );
  return (
    <>
      <Field label="When to tell it">
        <Select name="timing" value={timing} onChange={({ target }) => setTiming(target.value as typeof timing)}>
          {Object.entries(TIMINGS).map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </Select>
      </Field>
      {timing !== "once" && (
        <Field label="After how many minutes" hint={TIMING_HINTS[timing]}>
          <Input
            name="minutes"
            type="number"
            required
            min={0.01}
            max={43_200}
            step="any"
            defaultValue={(escalateAfter ?? remindAfter ?? USUAL_SECONDS) / 60}
          />
        </Field>
      )}
    </>
  );
}

interface DestinationDialogProps {
  /** Without it, the dialog adds one. */
  destination?: Destination;
  callbackUrl: string;
  onClose(): void;
}

export function DestinationDialog({ destination, callbackUrl, onClose }: DestinationDialogProps): ReactNode {
  const [kind, setKind] = useState(destination?.target.kind ?? "slack");
  const save = useSaveDestination(destination?.id);
  const submit = (value: (name: string) => string): void => {
    const after = (timing: keyof typeof TIMINGS): number | null =>
      value("timing") === timing ? Math.round(Number(value("minutes")) * 60) : null;
    const body = {
      name: value("name"),
      version: destination?.version,
      target: targetIn(kind, value),
      services: namesIn(value("services")),
      remindAfter: after("remind"),
      escalateAfter: after("escalate"),
    };
    save.mutate(body, { onSuccess: onClose });
  };
  return (
    <FormDialog
      title={destination ? `Edit ${destination.name}` : "Add a destination"}
      verb={destination ? "Save" : "Add destination"}
      mutation={save}
      onSubmit={submit}
      onClose={onClose}
    >
      <div className="flex gap-3">
        {!destination && (
          <Field label="Kind" className="w-32 shrink-0">
            <Select value={kind} onChange={({ target }) => setKind(target.value as DestinationKind)}>
              {DESTINATION_KINDS.map((each) => (
                <option key={each} value={each}>
                  {KINDS[each].name}
                </option>
              ))}
            </Select>
          </Field>
        )}
        <Field label="Name" className="flex-1">
          <Input name="name" required maxLength={100} defaultValue={destination?.name} autoComplete="off" />
        </Field>
      </div>
      <TargetFields kind={kind} stored={destination?.target} callbackUrl={callbackUrl} />
      <hr />
      <ScopeField of="services" initial={destination?.services} />
      <TimingFields destination={destination} />
    </FormDialog>
  );
}

export function DeleteDestination({ destination, onClose }: { destination: Destination; onClose(): void }): ReactNode {
  const remove = useDeleteDestination(destination.id);
  return (
    <FormDialog
      danger
      title={`Delete ${destination.name}?`}
      verb="Delete destination"
      onSubmit={() => remove.mutate(undefined, { onSuccess: onClose })}
      onClose={onClose}
      mutation={remove}
    >
      <p className="text-muted">
        Its credentials and deliveries go with it, and the messages that it has sent are no longer closed. Its Asks stay
        in the inbox.
      </p>
    </FormDialog>
  );
}
