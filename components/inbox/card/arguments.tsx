"use client";

import { GitCompareArrows, type LucideIcon, Pencil } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useMemo, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { FoldButton, FoldedText } from "@/components/ui/folded-text";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import { type GroundedArgument, groundArguments } from "@/lib/domain/grounding";
import type { JsonObject } from "@/lib/domain/json";
import { shorten } from "@/lib/domain/wording";
import { type ArgumentRow, argumentRows, replacedTexts, sameValue } from "./argument-rows";
import { ArgumentValue, isLongText } from "./argument-value";
import { Diff } from "./diff";
import { useMask } from "./secrets";
import type { Shown } from "./shown";

const FIRST_ROWS = 8;
const FURTHER_ROWS = 1_000;

type RowsByPath = Map<string, ArgumentRow>;

function rowsByPath(call: { args: JsonObject } | null = null): RowsByPath | null {
  return call && new Map(argumentRows(call.args).map((row) => [row.path, row]));
}

function Source({ row, found }: { row: ArgumentRow; found?: GroundedArgument }): ReactNode {
  if (!found || found.source === "default") return null;
  if (found.source === "none")
    return isLongText(row) ? <Badge>written by the agent</Badge> : <Badge tone="warn">no source</Badge>;
  return (
    <Badge>
      <span>
        from <Text>{shorten(found.tool ?? (found.source === "task" ? "the task" : "memory"), 32)}</Text>
      </span>
    </Badge>
  );
}

interface EarlierProps {
  icon: LucideIcon;
  label: string;
  row: ArgumentRow;
  earlier: RowsByPath | null;
}

/** What this argument was in another version of the call, where that differs. */
function Earlier({ icon: Icon, label, row, earlier }: EarlierProps): ReactNode {
  const mask = useMask();
  const was = earlier?.get(row.path);
  if (!earlier || sameValue(row, was)) return null;
  const icon = <Icon aria-hidden className="mr-1 inline size-3 text-accent" />;
  if (was && (isLongText(row) || isLongText(was))) {
    return (
      <details className="mt-1 text-muted text-xs">
        <summary className="w-fit content-center list-none max-md:min-h-11 md:min-h-6">
          {icon}
          {label}: <span className="text-accent underline">show the difference</span>
        </summary>
        <div className="text-ink">
          <Diff before={mask(was)} after={mask(row)} />
        </div>
      </details>
    );
  }
  return (
    <div className="mt-0.5 text-muted text-xs">
      {icon}
      {label}: {was ? <ArgumentValue row={was} /> : "not given"}
    </div>
  );
}

function LeftOut({
  label,
  earlier,
  rows,
}: {
  label: string;
  earlier: RowsByPath | null;
  rows: ArgumentRow[];
}): ReactNode {
  const paths = new Set(rows.map(({ path }) => path));
  const missing = [...(earlier?.keys() ?? [])].filter((path) => !paths.has(path));
  if (missing.length === 0) return null;
  return (
    <p>
      {label} <FoldedText characters={160}>{missing.join(", ")}</FoldedText>.
    </p>
  );
}

/** The arguments that would run, each with where it came from and how it differs from earlier ones. */
export function Arguments({ detail }: { detail: Shown }): ReactNode {
  const mask = useMask();
  const [most, setMost] = useState(FIRST_ROWS);
  const { rows, replaced, sources, proposed, approved } = useMemo(() => {
    const { action, task, memory, history, schema } = detail;
    const rows = argumentRows(action.args);
    const snapshot = { service: action.service, task, memory, history, action: { ...action, schema } };
    return {
      rows,
      // After an edit each text stands alone, beside what the agent proposed.
      replaced: replacedTexts(detail.proposed ? [] : rows),
      sources: new Map(groundArguments(snapshot).map((found) => [found.path, found])),
      proposed: rowsByPath(detail.proposed),
      approved: rowsByPath(detail.lastApproved),
    };
  }, [detail]);
  const inDiffs = new Set(replaced.values());
  const listed = rows.filter((row) => !inDiffs.has(row));
  const hidden = listed.length - most;
  const { lastApproved } = detail;
  const repeats = rows.length === approved?.size && rows.every((row) => sameValue(row, approved.get(row.path)));

  return (
    <section aria-label="Arguments">
      {rows.length === 0 ? (
        <p className="rounded-lg border px-3 py-2 text-muted">It takes no arguments.</p>
      ) : (
        <dl className="grid divide-y rounded-lg border text-[13px] @xl:grid-cols-[fit-content(14rem)_minmax(0,1fr)_auto]">
          {listed.slice(0, most).map((row, index) => {
            const old = replaced.get(row);
            const edited = proposed && !sameValue(row, proposed.get(row.path));
            return (
              <div
                key={index}
                className="col-span-full grid grid-cols-[minmax(0,1fr)_auto] items-start gap-x-4 px-3 py-1.5 @xl:py-2 @xl:grid-cols-subgrid"
              >
                <dt className="text-muted @xl:min-w-20">
                  <FoldedText characters={80}>{mask(old ? `${old.path} → ${row.path}` : row.path)}</FoldedText>
                </dt>
                <dd
                  className={
                    old || isLongText(row)
                      ? "col-span-full row-start-2 mt-1 min-w-0"
                      : "col-span-full row-start-2 min-w-0 @xl:col-span-1 @xl:col-start-2 @xl:row-start-1"
                  }
                >
                  {old ? <Diff before={mask(old)} after={mask(row)} /> : <ArgumentValue row={row} />}
                  <Earlier icon={Pencil} label="The agent proposed" row={row} earlier={proposed} />
                  {!old && <Earlier icon={GitCompareArrows} label="Last approved" row={row} earlier={approved} />}
                </dd>
                <dd className="-col-end-1 row-start-1 flex justify-end">
                  {edited ? (
                    <Badge tone="accent">edited</Badge>
                  ) : (
                    !old && <Source row={row} found={sources.get(row.path)} />
                  )}
                </dd>
              </div>
            );
          })}
        </dl>
      )}
      {hidden > 0 && (
        <FoldButton open={false} onClick={() => setMost(most + FURTHER_ROWS)}>
          Show {hidden > FURTHER_ROWS && `${FURTHER_ROWS} of `}
          {hidden} hidden {hidden === 1 ? "value" : "values"}
        </FoldButton>
      )}
      <div className="mt-1.5 text-muted text-xs empty:hidden">
        <LeftOut label="The edit removed" earlier={proposed} rows={rows} />
        {lastApproved && (
          <p>
            {repeats ? "The same arguments as" : "Compared with"}{" "}
            <Link href={`/inbox/${lastApproved.id}`} prefetch={false} className="underline hover:text-ink">
              the last approved call
            </Link>{" "}
            (<Text>{lastApproved.by}</Text>, <RelativeTime at={lastApproved.at} />
            ).
          </p>
        )}
        <LeftOut label="That call also had" earlier={approved} rows={rows} />
      </div>
    </section>
  );
}
