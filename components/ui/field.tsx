import clsx from "clsx";
import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, useId } from "react";

// 16 px text on a phone, below which Safari zooms in on focus.
const CONTROL =
  "min-w-0 rounded-md border border-line-strong/60 bg-surface px-2.5 text-base text-ink placeholder:text-muted focus-visible:outline-offset-0 disabled:opacity-60 md:text-sm";

export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  return <input className={clsx(CONTROL, "h-11 md:h-8", className)} {...props} />;
}

export function Select({ className, ...props }: ComponentProps<"select">): ReactNode {
  return <select className={clsx(CONTROL, "select-arrow h-11 max-w-full pr-7 md:h-8", className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">): ReactNode {
  return <textarea className={clsx(CONTROL, "py-1.5", className)} {...props} />;
}

export function FileInput(props: ComponentProps<"input">): ReactNode {
  return (
    <input
      type="file"
      className="min-w-0 text-muted file:mr-3 file:h-11 file:rounded-md file:border file:border-line file:bg-surface file:px-2.5 file:font-medium file:text-ink md:file:h-8"
      {...props}
    />
  );
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  className?: string;
  /** One control, which gets the label and the hint. */
  children: ReactElement<{ id?: string; "aria-describedby"?: string }>;
}

export function Field({ label, hint, className, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1.5", className)}>
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {cloneElement(children, { id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Checkbox({ children, ...props }: ComponentProps<"input">): ReactNode {
  return (
    <label className="flex min-h-11 items-center gap-2 md:min-h-6">
      <input type="checkbox" className="size-4 shrink-0" {...props} />
      <span>{children}</span>
    </label>
  );
}

/** A submitted form's text fields, by name. It also stops the browser's own submission. */
export function formValues(event: {
  preventDefault(): void;
  currentTarget: HTMLFormElement;
}): (name: string) => string {
  event.preventDefault();
  const data = new FormData(event.currentTarget);
  return (name) => String(data.get(name) ?? "");
}
