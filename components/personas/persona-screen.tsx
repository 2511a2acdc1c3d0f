"use client";

import { type ReactNode, useState } from "react";
import { SuggestionCard } from "@/components/memory/suggestion-card";
import { Page } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import { useToast } from "@/components/ui/toast";
import type { Persona } from "@/lib/contract/memory";
import { usePersona, useSuggestions } from "@/lib/queries/personas";
import { Conflicts } from "./conflicts";
import { ItemDialog } from "./item-dialog";
import { MemoryList } from "./memory-list";
import { PresetPicker } from "./preset-picker";
import { Transfer } from "./transfer";
import { TryBox } from "./try-box";

function Editor({ persona, item }: { persona: Persona; item?: string }): ReactNode {
  const { name } = persona;
  const suggestions = useSuggestions(name).data?.items ?? [];
  const [opened, setOpened] = useState(item);
  const [toast, say] = useToast();
  return (
    <Page
      title={<Text>{name}</Text>}
      description="Rules decide, notes guide the guard, and precedents record what people said."
      actions={<Transfer persona={name} say={say} />}
    >
      <div className="grid items-start gap-6 xl:grid-cols-[minmax(0,1fr)_21rem]">
        <div className="flex min-w-0 flex-col gap-4">
          {suggestions.map((suggestion) => (
            <SuggestionCard key={suggestion.id} suggestion={suggestion} onAccepted={() => say("Rule saved.")} />
          ))}
          <Conflicts persona={name} onOpen={setOpened} />
          <MemoryList persona={persona} onOpen={setOpened} />
        </div>
        <div className="flex min-w-0 flex-col gap-4">
          <PresetPicker persona={persona} />
          <TryBox persona={name} onOpen={setOpened} />
        </div>
      </div>
      {opened && <ItemDialog key={opened} persona={name} id={opened} onClose={() => setOpened(undefined)} />}
      {toast}
    </Page>
  );
}

/** `item` is the memory item to open at once. */
export function PersonaScreen({ name, item }: { name: string; item?: string }): ReactNode {
  return <Loaded query={usePersona(name)}>{(persona) => <Editor persona={persona} item={item} />}</Loaded>;
}
