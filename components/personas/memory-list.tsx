import clsx from "clsx";
import { BookOpen, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ShowMore } from "@/components/runs/show-more";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input, Select } from "@/components/ui/field";
import { Empty, Loaded } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import { useDebounced } from "@/components/ui/use-debounced";
import { MEMORY_KINDS, MEMORY_STATUSES, type MemoryItem, type Persona } from "@/lib/contract/memory";
import { useAddMemory, useMemoryItems } from "@/lib/queries/personas";
import { EffectBadge, ItemFacts } from "./item-parts";
import { NoteForm } from "./note-form";
import { RuleForm } from "./rule-form";

type Kind = MemoryItem["kind"];

const WHEN_EMPTY: Record<Kind, string> = {
  rule: "A rule comes from a reviewer’s “Remember”, an accepted suggestion, or you.",
  note: "A note is a preference in plain words, which the guard reads with each action.",
  precedent: "Every decision in the inbox is kept here.",
};

function ItemRow({ item, onOpen }: { item: MemoryItem; onOpen(id: string): void }): ReactNode {
  return (
    <li className="relative flex flex-col items-start gap-1 px-4 py-3 hover:bg-canvas sm:flex-row sm:gap-3">
      <span className={clsx("flex shrink-0", item.kind === "precedent" ? "w-18" : "w-13")}>
        <EffectBadge {...item} />
      </span>
      <div className="wrap-anywhere min-w-0 flex-1">
        <button type="button" className="text-left after:absolute after:inset-0" onClick={() => onOpen(item.id)}>
          <span className="line-clamp-3">
            <Text>{item.note ? `${item.text} “${item.note}”` : item.text}</Text>
          </span>
        </button>
        <ItemFacts item={item} />
      </div>
    </li>
  );
}

function AddDialog({ persona, kind, onClose }: { persona: string; kind: "rule" | "note"; onClose(): void }): ReactNode {
  const add = useAddMemory(persona);
  const Form = kind === "rule" ? RuleForm : NoteForm;
  return (
    <Dialog open wide onClose={onClose} title={`Add a ${kind}`}>
      <Form
        persona={persona}
        saving={add}
        onCancel={onClose}
        onSave={(draft) => add.mutate(draft, { onSuccess: onClose })}
      />
    </Dialog>
  );
}

export function MemoryList({ persona, onOpen }: { persona: Persona; onOpen(id: string): void }): ReactNode {
  const [kind, setKind] = useState<Kind>("rule");
  const [status, setStatus] = useState<MemoryItem["status"]>("active");
  const [search, setSearch] = useState("");
  const [adding, setAdding] = useState(false);
  const q = useDebounced(search.trim());
  const items = useMemoryItems(persona.name, { kind, status, q });
  return (
    <section aria-label="Memory" className="flex min-w-0 flex-col gap-3">
      <div className="flex gap-4 border-b">
        {MEMORY_KINDS.map((each) => (
          <button
            key={each}
            type="button"
            aria-pressed={each === kind}
            onClick={() => setKind(each)}
            className="-mb-px h-11 border-transparent border-b-2 font-medium text-muted capitalize hover:text-ink aria-pressed:border-accent aria-pressed:text-ink md:h-9"
          >
            {each}s{" "}
            <span className="font-normal text-muted tabular-nums">{persona[`${each}s`].toLocaleString("en-US")}</span>
          </button>
        ))}
      </div>
      <div className="flex flex-wrap gap-2">
        <Input
          type="search"
          aria-label={`Search ${kind}s`}
          placeholder={`Search ${kind}s`}
          maxLength={200}
          className="flex-1 basis-48"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <Select
          aria-label="Status"
          className="capitalize"
          value={status}
          onChange={({ target }) => setStatus(target.value as MemoryItem["status"])}
        >
          {MEMORY_STATUSES.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </Select>
        {kind !== "precedent" && (
          <Button variant="primary" onClick={() => setAdding(true)}>
            <Plus aria-hidden />
            Add {kind}
          </Button>
        )}
      </div>
      <div className="overflow-hidden rounded-xl border">
        <Loaded query={items}>
          {(found) =>
            found.length === 0 ? (
              <Empty icon={BookOpen} title={q ? "Nothing matches" : `No ${status} ${kind}s`}>
                {!q && status === "active" && WHEN_EMPTY[kind]}
              </Empty>
            ) : (
              <ul aria-label="Memory items" className="divide-y">
                {found.map((item) => (
                  <ItemRow key={item.id} item={item} onOpen={onOpen} />
                ))}
              </ul>
            )
          }
        </Loaded>
      </div>
      <ShowMore query={items}>Show older</ShowMore>
      {adding && kind !== "precedent" && (
        <AddDialog persona={persona.name} kind={kind} onClose={() => setAdding(false)} />
      )}
    </section>
  );
}
