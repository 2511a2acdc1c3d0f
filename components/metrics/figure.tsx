import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { type Behind, useLink } from "./links";
import { formatValue, type Unit } from "./words";

/** A link to the actions behind a number. */
export function To({ children, ...behind }: Behind & { children: ReactNode }): ReactNode {
  const link = useLink();
  return (
    <Link
      prefetch={false}
      href={link(behind)}
      className="-my-1 inline-block min-w-6 py-1 underline decoration-line-strong/50 decoration-dotted underline-offset-4 hover:text-accent"
    >
      {children}
    </Link>
  );
}

interface Compared {
  value: number | null | undefined;
  before?: number | null;
  unit?: Unit;
}

/** It takes no side: fewer Asks are only good while misses stay down. */
export function Change({ value, before, unit }: Compared): ReactNode {
  if (before == null) return null;
  const was = formatValue(before, unit);
  const same = was === formatValue(value, unit);
  const Arrow = same || value == null ? null : value > before ? ArrowUp : ArrowDown;
  return (
    <span className="inline-flex items-center gap-0.5 whitespace-nowrap font-normal text-muted text-xs tracking-normal">
      {Arrow && <Arrow role="img" aria-label={Arrow === ArrowUp ? "up" : "down"} className="size-3" />}
      {same ? "as before" : `${Arrow ? "from" : "was"} ${was}`}
    </span>
  );
}

interface FigureProps extends Compared {
  label: string;
  behind: Behind;
  large?: boolean;
  children?: ReactNode;
}

/** One number, against the period before. It belongs in a `dl`. */
export function Figure({ label, behind, large, children, ...compared }: FigureProps): ReactNode {
  const link = useLink();
  const shown = formatValue(compared.value, compared.unit);
  return (
    <div className={clsx("flex min-w-0 flex-col gap-0.5", large && "p-4 md:p-5")}>
      <dt className={large ? "font-medium" : "text-muted"}>{label}</dt>
      <dd className="flex flex-wrap items-baseline gap-x-2">
        <Link
          prefetch={false}
          href={link(behind)}
          aria-label={`${label}: ${shown}`}
          className={clsx(
            "min-w-6 font-semibold tabular-nums tracking-tight hover:text-accent",
            large ? "text-4xl leading-tight" : "text-xl",
          )}
        >
          {shown}
        </Link>
        <Change {...compared} />
      </dd>
      {children && <dd className={clsx("text-muted", !large && "text-xs")}>{children}</dd>}
    </div>
  );
}

export function Figures({ children }: { children: ReactNode }): ReactNode {
  return <dl className="grid grid-cols-2 gap-x-4 gap-y-5">{children}</dl>;
}
