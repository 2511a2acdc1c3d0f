import { type ComponentProps, type ReactNode, useId } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input, Select } from "@/components/ui/field";
import { ErrorNotice } from "@/components/ui/states";
import type { MemoryDraft, MemoryItem } from "@/lib/contract/memory";
import { useServices } from "@/lib/queries/services";

export interface ItemFormProps {
  persona: string;
  /** The item to edit. Without one, the form adds. */
  item?: MemoryItem;
  saving: { isPending: boolean; error: Error | null };
  onSave(draft: MemoryDraft): void;
  onCancel(): void;
}

const DAYS = [1, 7, 30, 90, 365];

/** A text box that offers the known services. */
export function ServiceInput(props: ComponentProps<"input">): ReactNode {
  const list = useId();
  return (
    <>
      <Input list={list} autoComplete="off" maxLength={200} {...props} />
      <datalist id={list}>
        {useServices().data?.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}

/** Its value, `expires`, is read by `expiryOf`. */
export function ExpiryField({ item, days }: { item?: MemoryItem; days?: number }): ReactNode {
  return (
    <Field label="Expires">
      <Select key={days} name="expires" defaultValue={item ? (item.expiresAt ?? "") : days}>
        <option value="">Never</option>
        {item?.expiresAt && <option value={item.expiresAt}>{new Date(item.expiresAt).toLocaleDateString()}</option>}
        {DAYS.map((each) => (
          <option key={each} value={each}>
            In {each} {each === 1 ? "day" : "days"}
          </option>
        ))}
      </Select>
    </Field>
  );
}

export function expiryOf(value: string): string | null {
  return /^\d+$/.test(value) ? new Date(Date.now() + Number(value) * 86_400_000).toISOString() : value || null;
}

export function FormEnd({ saving, onCancel }: Pick<ItemFormProps, "saving" | "onCancel">): ReactNode {
  return (
    <>
      <ErrorNotice error={saving.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={onCancel}>Cancel</Button>
        <Button type="submit" variant="primary" disabled={saving.isPending}>
          Save
        </Button>
      </div>
    </>
  );
}
