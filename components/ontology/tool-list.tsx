"use client";

import { Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import { TierBadge } from "@/components/risk/tier-badge";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { Panel } from "@/components/ui/page";
import { Empty } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import type { SeenTool } from "@/lib/contract/ontology";
import type { Draft } from "@/lib/domain/reversibility/draft";
import { type Annotation, annotationOf, type Ontology, statesTier } from "@/lib/domain/reversibility/ontology";

const SHOWN = 60;

interface Row {
  tool: string;
  seen?: SeenTool;
  annotation?: Annotation;
}

interface ToolListProps {
  ontology: Ontology;
  seen: SeenTool[];
  onConfirm(drafts: Draft[]): void;
  onTry(tool: string, args: string): void;
  onGo(line: number): void;
}

/** Tools that wait for an annotation come first, then the other seen ones, then those that only the ontology names. */
function rowsOf(ontology: Ontology, seen: SeenTool[]): Row[] {
  const tiered = (annotation?: Annotation): Annotation | undefined =>
    annotation && statesTier(annotation) ? annotation : undefined;
  const called = seen.map((each) => ({
    tool: each.tool,
    seen: each,
    annotation: tiered(annotationOf(ontology, each.tool)),
  }));
  const listed = new Set(called.map(({ annotation }) => annotation));
  const others = [...ontology.tools.values()].filter((annotation) => tiered(annotation) && !listed.has(annotation));
  return [
    ...called.toSorted((a, b) => Number(Boolean(a.annotation)) - Number(Boolean(b.annotation))),
    ...others.map((annotation) => ({ tool: annotation.subject.name, annotation })),
  ];
}

function draftOf({ seen, annotation }: Row): Draft[] {
  return seen && !annotation && seen.draft.statements.length > 0 ? [seen.draft] : [];
}

function Standing({ annotation, seen }: Row): ReactNode {
  if (!annotation)
    return seen?.draft.effect === "varies" ? (
      <Badge>Judged call by call</Badge>
    ) : (
      <Badge tone="accent">Provisional</Badge>
    );
  const [best = "read"] = annotation.edges.map(({ tier }) => tier).sort();
  return <TierBadge tier={annotation.permanent?.tier ?? best} />;
}

export function ToolList({ ontology, seen, onConfirm, onTry, onGo }: ToolListProps): ReactNode {
  const [search, setSearch] = useState("");
  const all = rowsOf(ontology, seen);
  const rows = all.filter(({ tool }) => tool.toLowerCase().includes(search.trim().toLowerCase()));
  const drafts = rows.slice(0, SHOWN).flatMap(draftOf);
  const actions = (
    <>
      {all.length > 10 && (
        <Input
          type="search"
          aria-label="Find a tool"
          placeholder="Find a tool"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      )}
      {drafts.length > 1 && <Button onClick={() => onConfirm(drafts)}>Confirm {drafts.length} drafts</Button>}
    </>
  );
  return (
    <Panel
      title="Tools"
      description="A provisional tool is priced by a guess and not gated. Confirming its draft adds these lines to the source."
      actions={actions}
    >
      {all.length === 0 && (
        <Empty icon={Wrench} title="No tools yet">
          Tools show here once an agent calls them. You can also import a tool list or start from a pack.
        </Empty>
      )}
      <ul aria-label="Tools" className="divide-y rounded-lg border empty:hidden">
        {rows.slice(0, SHOWN).map((row) => {
          const { tool, seen: calls, annotation } = row;
          const [draft] = draftOf(row);
          return (
            <li key={tool} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3 py-1.5">
              <div className="min-w-0 flex-1 basis-64 py-1">
                <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
                  <span className="wrap-anywhere font-medium font-mono text-[13px]">
                    <Text>{tool}</Text>
                  </span>
                  <Standing {...row} />
                  <span className="text-muted text-xs">
                    {calls ? `${calls.calls} ${calls.calls === 1 ? "call" : "calls"}` : "not called yet"}
                  </span>
                </div>
                {draft?.statements.map((line) => (
                  <p key={line} className="wrap-anywhere mt-1 font-mono text-muted text-xs">
                    <Text>{line}</Text>
                  </p>
                ))}
              </div>
              <div className="flex gap-1">
                {draft && <Button onClick={() => onConfirm([draft])}>Confirm draft</Button>}
                {annotation && (
                  <Button variant="ghost" onClick={() => onGo(annotation.line)}>
                    Line {annotation.line}
                  </Button>
                )}
                <Button variant="ghost" onClick={() => onTry(tool, calls?.sample ?? "{}")}>
                  Try
                </Button>
              </div>
            </li>
          );
        })}
        {rows.length > SHOWN && (
          <li className="px-3 py-2 text-muted">and {rows.length - SHOWN} more. Search to find one.</li>
        )}
      </ul>
    </Panel>
  );
}
