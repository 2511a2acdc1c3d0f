import type { ReactNode } from "react";
import { Panel } from "@/components/ui/page";
import { ErrorNotice } from "@/components/ui/states";
import type { Persona } from "@/lib/contract/memory";
import { PRESET_NAMES, PRESETS } from "@/lib/domain/memory/presets";
import { useChangePersona } from "@/lib/queries/personas";

export function PresetPicker({ persona: { name, preset } }: { persona: Persona }): ReactNode {
  const change = useChangePersona();
  const shown = (change.isPending && change.variables.preset) || preset;
  const { notes, suggestAfter, ruleDays } = PRESETS[shown];
  return (
    <Panel title="Preset">
      <div role="radiogroup" aria-label="Preset" className="grid grid-cols-3 gap-0.5 rounded-lg bg-raised p-0.5">
        {PRESET_NAMES.map((each) => (
          <label
            key={each}
            className="relative flex h-11 items-center justify-center rounded-md font-medium text-muted capitalize outline-accent has-checked:bg-surface has-checked:text-ink has-checked:shadow-xs has-focus-visible:outline-2 md:h-7"
          >
            <input
              type="radio"
              name="preset"
              className="absolute inset-0 size-full cursor-pointer opacity-0"
              checked={each === shown}
              onChange={() => change.mutate({ name, preset: each })}
            />
            {each}
          </label>
        ))}
      </div>
      <div className="flex flex-col gap-1.5 text-muted">
        {notes.map((note) => (
          <p key={note}>The guard reads: “{note}”</p>
        ))}
        <p>
          Suggests a rule after {suggestAfter} like approvals. A remembered approval lasts {ruleDays} days.
        </p>
      </div>
      <ErrorNotice error={change.error} />
    </Panel>
  );
}
