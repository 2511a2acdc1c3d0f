import type { UseQueryResult } from "@tanstack/react-query";
import clsx from "clsx";
import { CircleAlert, LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./badge";
import { Button } from "./button";

export function Notice({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <div role={tone === "bad" ? "alert" : "status"} className={clsx("wrap-anywhere rounded-md px-3 py-2", TONES[tone])}>
      {children}
    </div>
  );
}

/** A failed mutation's message, or nothing. */
export function ErrorNotice({ error }: { error: Error | null }): ReactNode {
  return error && <Notice tone="bad">{error.message}</Notice>;
}

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center gap-2 px-4 py-14 text-center">
      <span className="mb-1 rounded-full bg-raised p-3 text-muted">
        <Icon aria-hidden className="size-5" />
      </span>
      <p className="font-medium text-base">{title}</p>
      <div className="flex flex-col items-center gap-3 text-muted">{children}</div>
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <p role="status" className="flex items-center justify-center gap-2 py-14 text-muted">
      <LoaderCircle aria-hidden className="size-4 motion-safe:animate-spin" />
      Loading…
    </p>
  );
}

export function Failure({ error, retry }: { error: Error; retry(): void }): ReactNode {
  return (
    <div role="alert">
      <Empty icon={CircleAlert} title="This could not be shown">
        {error.message}
        <Button onClick={retry}>Try again</Button>
      </Empty>
    </div>
  );
}

/** Shows a query's data once there is any. Data already shown outlasts a failed refetch, and so do drafts. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children(data: Data): ReactNode;
}): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <Failure error={query.error} retry={() => query.refetch()} /> : <Loading />;
}
