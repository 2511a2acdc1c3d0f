import clsx from "clsx";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";

const VARIANTS = {
  primary: "bg-accent text-on-accent shadow-xs hover:opacity-90",
  secondary: "border bg-surface shadow-xs hover:bg-raised",
  danger: "border border-bad/30 bg-surface text-bad shadow-xs hover:bg-bad-soft",
  ghost: "text-muted hover:bg-raised hover:text-ink",
};

export interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  className?: string;
}

/** 44 px high on a phone, and compact on a desktop. */
export function buttonClass({ variant = "secondary", className }: ButtonLook = {}): string {
  return clsx(
    "inline-flex h-11 min-w-11 shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md px-3 font-medium text-sm motion-safe:transition-colors disabled:opacity-50 md:h-8 md:min-w-8 md:px-2.5 [&_svg]:size-4 [&_svg]:shrink-0",
    VARIANTS[variant],
    className,
  );
}

export function Button({ variant, className, ...props }: ButtonLook & ComponentProps<"button">): ReactNode {
  return <button type="button" className={buttonClass({ variant, className })} {...props} />;
}

export function ButtonLink({ variant, className, ...props }: ButtonLook & ComponentProps<typeof Link>): ReactNode {
  return <Link prefetch={false} className={buttonClass({ variant, className })} {...props} />;
}
