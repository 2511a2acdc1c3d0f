"use client";

import { type ReactNode, useEffect, useRef } from "react";
import { Arguments } from "@/components/inbox/card/arguments";
import { RevealSecrets } from "@/components/inbox/card/reveal-secrets";
import { SecretsContext, useMask, useSecrets } from "@/components/inbox/card/secrets";
import { Section } from "@/components/inbox/card/section";
import { Timeline } from "@/components/inbox/card/timeline";
import { FoldedText } from "@/components/ui/folded-text";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import type { BlindAction } from "@/lib/contract/spot-checks";
import { headlineOf } from "@/lib/domain/headline";

function Context({ check }: { check: BlindAction }): ReactNode {
  const mask = useMask();
  const { task, history, memory, description } = check;
  const prose = (title: string, aside: string, text?: string): ReactNode =>
    text && (
      <Section title={title} aside={aside}>
        <FoldedText characters={800} lines={12}>
          {mask(text)}
        </FoldedText>
      </Section>
    );
  return (
    <>
      {prose("Task", "as the agent reported it", task) || <p className="text-muted">The agent sent no task.</p>}
      {history.length > 0 && (
        <Section title="Earlier steps">
          <Timeline detail={check} />
        </Section>
      )}
      {prose("Memory", "as it stood then", memory.join("\n"))}
      {prose("The tool", "as the agent described it", description)}
    </>
  );
}

/** What the guard read, and no more. */
export function BlindCard({ check, takesFocus }: { check: BlindAction; takesFocus: boolean }): ReactNode {
  const { action } = check;
  const heading = useRef<HTMLHeadingElement>(null);
  // The heading and never a button, so that a key pressed once too often labels nothing.
  useEffect(() => {
    if (takesFocus) heading.current?.focus();
  }, [takesFocus]);
  return (
    <SecretsContext value={useSecrets(check)}>
      <div className="@container flex flex-col gap-5 p-4 md:p-6">
        <div className="flex items-start justify-between gap-3">
          <div className="wrap-anywhere min-w-0">
            <h2 ref={heading} tabIndex={-1} className="font-semibold text-lg leading-snug tracking-tight outline-none">
              <Text>{headlineOf(action)}</Text>
            </h2>
            <p className="mt-1 text-[13px] text-muted">
              <Text>{action.service}</Text> · <Text>{action.tool}</Text> · <Text>{action.agent}</Text> · persona{" "}
              <Text>{action.persona}</Text> · <RelativeTime at={action.createdAt} />
            </p>
          </div>
          <RevealSecrets />
        </div>
        <Arguments detail={check} />
        <Context check={check} />
      </div>
    </SecretsContext>
  );
}
