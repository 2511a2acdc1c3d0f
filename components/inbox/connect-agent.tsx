"use client";

import { KeyRound, Plug } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Field, formValues, Input } from "@/components/ui/field";
import { ErrorNotice } from "@/components/ui/states";
import { may } from "@/lib/domain/roles";
import { useCreateAgentKey } from "@/lib/queries/inbox";
import { useMe } from "@/lib/queries/session";

const CURL = `curl "$SAYSO_URL/api/v1/actions" \\
  -H "Authorization: Bearer $SAYSO_KEY" \\
  -H "Content-Type: application/json" \\
  -d '{
    "service": "billing",
    "task": "Refund the duplicate charge.",
    "action": {"tool": "refund", "args": {"order": 1009, "amount": 60}},
    "ask": {"question": "Is order 1009 the duplicate?"}
  }'`;

const TYPESCRIPT = `import { Sayso } from "sayso/client";

const sayso = new Sayso({ service: "billing" });
const refund = sayso.guard("refund", realRefund);`;

function Step({ number, title, children }: { number: number; title: string; children: ReactNode }): ReactNode {
  return (
    <li className="grid grid-cols-[1.5rem_minmax(0,1fr)] gap-x-3 gap-y-2">
      <span
        aria-hidden
        className="grid size-6 place-items-center rounded-full bg-raised font-medium text-muted text-xs"
      >
        {number}
      </span>
      <h3 className="self-center font-medium">{title}</h3>
      <div className="col-span-full flex flex-col gap-2 sm:col-start-2">{children}</div>
    </li>
  );
}

export function ConnectAgent(): ReactNode {
  const administers = may(useMe().role, "administer");
  const create = useCreateAgentKey();
  return (
    <section className="mx-auto flex w-full max-w-3xl flex-col gap-6 px-4 py-8 md:px-6 md:py-12">
      <div className="flex flex-col items-start gap-1">
        <span className="mb-2 rounded-lg bg-accent-soft p-2 text-accent">
          <Plug aria-hidden className="size-5" />
        </span>
        <h2 className="font-semibold text-xl tracking-tight">Connect an agent</h2>
        <p className="text-muted">
          An agent sends each tool call before it runs it. Those that need a person wait here.
        </p>
      </div>
      <ol className="flex flex-col gap-6">
        <Step number={1} title="Give it a key">
          {create.data ? (
            <p role="status" className="text-good">
              Copy the key now. It is shown only once.
            </p>
          ) : administers ? (
            <form
              className="flex items-end gap-2"
              onSubmit={(event) => create.mutate(formValues(event)("name").trim())}
            >
              <Field label="Agent's name" className="flex-1">
                <Input name="name" required maxLength={200} defaultValue="my-agent" />
              </Field>
              <Button type="submit" variant="primary" disabled={create.isPending}>
                <KeyRound aria-hidden />
                Create key
              </Button>
            </form>
          ) : (
            <p className="text-muted">Ask an admin for an agent key.</p>
          )}
          <ErrorNotice error={create.error} />
          <CodeBlock label="the settings">
            {`export SAYSO_URL=${location.origin}\nexport SAYSO_KEY=${create.data?.key ?? "your-agent-key"}`}
          </CodeBlock>
        </Step>
        <Step number={2} title="Send a first Ask, and watch it arrive">
          <CodeBlock label="the curl command">{CURL}</CodeBlock>
        </Step>
        <Step number={3} title="Wrap a tool, so that it runs only when it may">
          <CodeBlock label="the TypeScript">{TYPESCRIPT}</CodeBlock>
        </Step>
      </ol>
    </section>
  );
}
