import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/field";
import type { BoundRow } from "./bound-text";

/** Each kind's name, and an example of its value if it takes one. */
const KINDS: Record<BoundRow["kind"], [name: string, example?: string]> = {
  equal: ["is", "cus_91"],
  oneOf: ["is one of", "basic, pro"],
  atMost: ["is at most", "50"],
  atLeast: ["is at least", "500"],
  prefix: ["starts with", "/srv/reports/"],
  domain: ["is in the domain", "example.com"],
  seen: ["was seen in the run"],
  any: ["is anything"],
};

interface BoundRowsProps {
  rows: BoundRow[];
  allows: boolean;
  onChange(rows: BoundRow[]): void;
}

export function BoundRows({ rows, allows, onChange }: BoundRowsProps): ReactNode {
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="mb-1.5 font-medium">Arguments</legend>
      {rows.map((row, index) => {
        const change = (fields: Partial<BoundRow>): void => onChange(rows.with(index, { ...row, ...fields }));
        const [, example] = KINDS[row.kind];
        const isNumber = row.kind === "atMost" || row.kind === "atLeast";
        return (
          <div
            key={index}
            className="grid grid-cols-[1fr_auto] gap-2 max-sm:border-b max-sm:pb-2 sm:grid-cols-[1fr_11rem_1.2fr_auto]"
          >
            <Input
              aria-label={`Argument ${index + 1}`}
              required
              placeholder="amount"
              className="font-mono"
              value={row.arg}
              onChange={({ target }) => change({ arg: target.value })}
            />
            <Select
              aria-label={`Bound ${index + 1}`}
              className="max-sm:col-start-1"
              value={row.kind}
              onChange={({ target }) => change({ kind: target.value as BoundRow["kind"] })}
            >
              {Object.entries(KINDS).map(([kind, [name]]) => (
                <option key={kind} value={kind} disabled={kind === "seen" && !allows}>
                  {name}
                </option>
              ))}
            </Select>
            {example && (
              <Input
                aria-label={`Value ${index + 1}`}
                required
                type={isNumber ? "number" : "text"}
                step="any"
                placeholder={example}
                className="font-mono max-sm:col-start-1"
                value={row.text}
                onChange={({ target }) => change({ text: target.value })}
              />
            )}
            <Button
              variant="ghost"
              aria-label={`Remove argument ${index + 1}`}
              className="-col-start-2 row-start-1"
              onClick={() => onChange(rows.toSpliced(index, 1))}
            >
              <X aria-hidden />
            </Button>
          </div>
        );
      })}
      <Button className="self-start" onClick={() => onChange([...rows, { arg: "", kind: "equal", text: "" }])}>
        <Plus aria-hidden />
        Add argument
      </Button>
    </fieldset>
  );
}
