"use client";

import type { ReactNode } from "react";
import { BudgetBar } from "@/components/risk/budget-bar";
import { TopUp } from "@/components/risk/top-up";
import { Badge } from "@/components/ui/badge";
import { Panel } from "@/components/ui/page";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import type { Account, Balance } from "@/lib/contract/budget";
import type { RunStep } from "@/lib/contract/runs";
import { formatAmount } from "@/lib/domain/money";
import { may } from "@/lib/domain/roles";
import { useMe } from "@/lib/queries/session";
import { BudgetChart } from "./budget-chart";

function Figure({ label, amount, children }: { label: string; amount: number; children: ReactNode }): ReactNode {
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <p className="text-muted text-xs">{label}</p>
      <p className="wrap-anywhere font-semibold text-2xl tabular-nums tracking-tight">{formatAmount(amount)}</p>
      {children}
    </div>
  );
}

function Left({ label, balance }: { label: string; balance: Balance }): ReactNode {
  return (
    <Figure label={label} amount={balance.remaining}>
      <BudgetBar label={label} {...balance} />
      <p className="text-muted text-xs tabular-nums">
        {formatAmount(balance.used)} used of {formatAmount(balance.limit)}
      </p>
    </Figure>
  );
}

export function AccountPanel({ account, steps }: { account: Account; steps: RunStep[] }): ReactNode {
  const reviews = may(useMe().role, "review");
  const title = (
    <span className="wrap-anywhere flex flex-wrap items-center gap-2">
      <span>
        Tail-risk budget on <Text>{account.service}</Text>
      </span>
      {account.shadow ? <Badge>Shadow mode</Badge> : !account.enforced && <Badge>Not enforced</Badge>}
    </span>
  );
  return (
    <Panel
      title={title}
      description="A bound on the risk taken unreviewed, not money spent."
      actions={reviews && <TopUp account={account} />}
    >
      <div className="grid gap-x-8 gap-y-4 sm:grid-cols-3">
        <Left label="Left in this run" balance={account.run} />
        <Left label="Left in the agent’s 24 hours" balance={account.day} />
        <Figure label="Approved exposure" amount={account.approvedExposure}>
          <p className="text-muted text-xs">Risk that people accepted. It is booked apart.</p>
        </Figure>
      </div>
      <BudgetChart steps={steps} account={account} />
      {account.topUps.map(({ id, by, account: which, amount, reason, at }) => (
        <p key={id} className="wrap-anywhere text-muted text-xs">
          <Text>{by}</Text> added {formatAmount(amount)} to the {which} <RelativeTime at={at} />: <Text>{reason}</Text>
        </p>
      ))}
    </Panel>
  );
}
