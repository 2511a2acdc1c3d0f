import type { ReactNode } from "react";
import { changeFilters } from "@/components/filters/use-filters";
import { Input, Select } from "@/components/ui/field";
import type { Metrics } from "@/lib/contract/metrics";
import { showInvisible } from "@/lib/domain/invisible";
import { GROUP_NAMES, GROUPS, type Group } from "./breakdowns";
import { PERIODS, type View } from "./use-view";

export function Controls({ view, metrics }: { view: View; metrics?: Metrics }): ReactNode {
  const { period, first, last, query } = view;
  const set = (values: Record<string, string | undefined>): void => changeFilters(values);
  const choose = (chosen: string): void =>
    set(chosen === "custom" ? { period: chosen, first, last } : { period: chosen, first: "", last: "" });
  return (
    <div className="grid grid-cols-2 gap-2 sm:flex sm:flex-wrap">
      <Select aria-label="Period" value={period} onChange={(event) => choose(event.target.value)}>
        {PERIODS.map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </Select>
      {period === "custom" && (
        // Left to the browser, which would lose a half-typed date if its value were set from the address.
        <div className="col-span-2 grid grid-cols-2 gap-2 max-sm:order-last">
          <Input
            type="date"
            aria-label="First day"
            defaultValue={first}
            onChange={(event) => set({ first: event.target.value })}
          />
          <Input
            type="date"
            aria-label="Last day"
            defaultValue={last}
            onChange={(event) => set({ last: event.target.value })}
          />
        </div>
      )}
      {(Object.keys(GROUPS) as Group[]).map((group) => {
        const chosen = query[group] ?? "";
        const names = new Set([chosen, ...(metrics?.[GROUPS[group]] ?? []).map(({ name }) => name)]);
        return (
          <Select
            key={group}
            aria-label={GROUP_NAMES[group]}
            className="sm:max-w-52"
            value={chosen}
            onChange={(event) => set({ [group]: event.target.value })}
          >
            <option value="">All {group}s</option>
            {[...names]
              .filter(Boolean)
              .sort()
              .map((name) => (
                <option key={name} value={name}>
                  {showInvisible(name)}
                </option>
              ))}
          </Select>
        );
      })}
    </div>
  );
}
