import type { ReactNode } from "react";
import { Field, formValues, Textarea } from "@/components/ui/field";
import { NOTE_CHARACTERS } from "@/lib/contract/memory";
import { ExpiryField, expiryOf, FormEnd, type ItemFormProps, ServiceInput } from "./form-parts";

export function NoteForm({ item, onSave, ...end }: ItemFormProps): ReactNode {
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        const value = formValues(event);
        const service = value("service").trim() || null;
        onSave({ kind: "note", text: value("text"), service, expiresAt: expiryOf(value("expires")) });
      }}
    >
      <Field
        label="Note"
        hint="Name a tool, a number or a person. A note guides the guard; for a guarantee, use a rule."
      >
        <Textarea
          name="text"
          required
          rows={3}
          maxLength={NOTE_CHARACTERS}
          defaultValue={item?.text}
          placeholder="Ask me before any refund over 200."
        />
      </Field>
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="Service">
          <ServiceInput name="service" placeholder="Every service" defaultValue={item?.service ?? ""} />
        </Field>
        <ExpiryField item={item} />
      </div>
      <FormEnd {...end} />
    </form>
  );
}
