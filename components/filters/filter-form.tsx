"use client";

import { type ReactNode, type SubmitEvent, useId } from "react";
import { Button } from "@/components/ui/button";
import { Field, formValues, Input, Select } from "@/components/ui/field";
import type { Filters } from "@/lib/queries/action-summaries";
import { useServices } from "@/lib/queries/services";
import { FILTER_FIELDS, type FilterName } from "./filter-fields";
import { changeFilters, clearFilters } from "./use-filters";

/** An instant as a `datetime-local` input holds it. */
function localTime(instant = ""): string {
  const time = new Date(instant);
  if (Number.isNaN(time.getTime())) return "";
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

interface FilterFormProps {
  names: readonly FilterName[];
  filters: Filters;
  onDone(): void;
}

export function FilterForm({ names, filters, onDone }: FilterFormProps): ReactNode {
  const services = useServices().data ?? [];
  const servicesId = useId();
  const apply = (event: SubmitEvent<HTMLFormElement>): void => {
    const entered = formValues(event);
    const read = (name: FilterName): string | undefined => {
      const value = entered(name).trim();
      if (!FILTER_FIELDS[name].isTime || !value) return value;
      // The input drops seconds, so a time that was not touched stays as it came.
      return value === localTime(filters[name]) ? filters[name] : new Date(value).toISOString();
    };
    changeFilters(Object.fromEntries(names.map((name) => [name, read(name)])));
    onDone();
  };
  return (
    <form onSubmit={apply} className="grid grid-cols-2 gap-3">
      {names.map((name) => {
        const { label, options, isTime } = FILTER_FIELDS[name];
        return (
          <Field key={name} label={label} className={isTime ? "max-sm:col-span-2" : undefined}>
            {options ? (
              <Select name={name} defaultValue={filters[name]}>
                <option value="">Any</option>
                {Object.entries(options).map(([value, text]) => (
                  <option key={value} value={value}>
                    {text}
                  </option>
                ))}
              </Select>
            ) : isTime ? (
              <Input name={name} type="datetime-local" max="9999-12-31T00:00" defaultValue={localTime(filters[name])} />
            ) : (
              <Input
                name={name}
                placeholder="Any"
                autoComplete="off"
                list={name === "service" ? servicesId : undefined}
                defaultValue={filters[name]}
              />
            )}
          </Field>
        );
      })}
      <datalist id={servicesId}>
        {services.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <div className="col-span-full mt-2 flex justify-end gap-2">
        <Button
          onClick={() => {
            clearFilters();
            onDone();
          }}
        >
          Clear all
        </Button>
        <Button type="submit" variant="primary">
          Apply
        </Button>
      </div>
    </form>
  );
}
