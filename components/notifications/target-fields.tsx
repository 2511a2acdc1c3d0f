"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import { CodeBlock } from "@/components/ui/code-block";
import { Checkbox, Field, Input, Select, Textarea } from "@/components/ui/field";
import type {
  DestinationChange,
  DestinationKind,
  MailTarget,
  ShownTarget,
  SlackTarget,
} from "@/lib/contract/notifications";

type Stored<Kind extends DestinationKind> = { stored?: Extract<ShownTarget, { kind: Kind }> };

const VERBATIM = { autoComplete: "off", autoCapitalize: "off", spellCheck: false };

/** A stored credential is never shown, so its field starts empty, and is kept if it stays so. */
function Credential({ kept, ...input }: { kept: boolean } & ComponentProps<"input">): ReactNode {
  const placeholder = kept ? "Unchanged" : input.placeholder;
  return <Input type="password" autoComplete="new-password" required={!kept} {...input} placeholder={placeholder} />;
}

function SlackFields({ stored, callbackUrl }: Stored<"slack"> & { callbackUrl: string }): ReactNode {
  const [buttons, setButtons] = useState(stored?.buttons ?? "socket");
  const kept = buttons === stored?.buttons;
  return (
    <>
      <Field label="Channel" hint="Its name or ID. Invite your Slack app to it.">
        <Input name="channel" required placeholder="#approvals" defaultValue={stored?.channel} {...VERBATIM} />
      </Field>
      <Field label="Bot token" hint="From OAuth & Permissions, with the scope chat:write.">
        <Credential name="botToken" placeholder="xoxb-…" kept={stored !== undefined} />
      </Field>
      <Field label="Buttons">
        <Select name="buttons" value={buttons} onChange={({ target }) => setButtons(target.value as typeof buttons)}>
          <option value="socket">Socket Mode: needs no public address</option>
          <option value="callback">Callbacks: Slack calls this server</option>
          <option value="none">None: only link to the console</option>
        </Select>
      </Field>
      {buttons === "socket" && (
        <Field label="App-level token" hint="From Basic Information, with the scope connections:write.">
          <Credential name="appToken" placeholder="xapp-…" kept={kept} />
        </Field>
      )}
      {buttons === "callback" && (
        <div className="flex flex-col gap-2">
          <Field
            label="Signing secret"
            hint="From Basic Information. Under Interactivity, give Slack this request URL:"
          >
            <Credential name="signingSecret" kept={kept} />
          </Field>
          <CodeBlock label="request URL">{callbackUrl}</CodeBlock>
        </div>
      )}
    </>
  );
}

function MailFields({ stored }: Stored<"mail">): ReactNode {
  return (
    <>
      <Field label="To" hint="One address a line.">
        <Textarea name="to" required rows={2} defaultValue={stored?.to.join("\n")} {...VERBATIM} />
      </Field>
      <Field label="From">
        <Input name="from" type="email" required defaultValue={stored?.from} {...VERBATIM} />
      </Field>
      <div className="grid grid-cols-[1fr_6rem] gap-3">
        <Field label="SMTP server">
          <Input name="host" required placeholder="smtp.example.com" defaultValue={stored?.host} {...VERBATIM} />
        </Field>
        <Field label="Port">
          <Input name="port" type="number" required min={1} max={65_535} defaultValue={stored?.port ?? 587} />
        </Field>
      </div>
      <Field label="Encryption">
        <Select name="security" defaultValue={stored?.security}>
          <option value="starttls">STARTTLS, usually on port 587</option>
          <option value="tls">TLS, usually on port 465</option>
          <option value="none">None, for a relay that you trust</option>
        </Select>
      </Field>
      <div className="grid grid-cols-2 gap-3">
        <Field label="User name" hint="Empty if it needs none.">
          <Input name="user" defaultValue={stored?.user} {...VERBATIM} />
        </Field>
        <Field label="Password">
          <Credential name="password" kept={Boolean(stored?.user)} required={false} />
        </Field>
      </div>
    </>
  );
}

/** Made here, so that the server never has to send a secret back. */
function newSecret(): string {
  return `whsec_${btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))))}`;
}

function WebhookFields({ stored }: Stored<"webhook">): ReactNode {
  const [secret, setSecret] = useState(() => (stored ? null : newSecret()));
  return (
    <>
      <Field
        label="Address"
        hint={stored ? `It is at ${stored.origin}. Its path is not shown.` : "Redirects are not followed."}
      >
        <Credential name="url" type="url" placeholder="https://…" kept={stored !== undefined} {...VERBATIM} />
      </Field>
      {stored && (
        <Checkbox onChange={({ target }) => setSecret(target.checked ? newSecret() : null)}>
          Replace the signing secret
        </Checkbox>
      )}
      {secret && (
        <div className="flex flex-col gap-1.5">
          <p className="font-medium">Signing secret</p>
          <input type="hidden" name="secret" value={secret} />
          <CodeBlock label="signing secret">{secret}</CodeBlock>
          <p className="text-muted text-xs">Copy it now, for your endpoint. It is not shown again.</p>
        </div>
      )}
    </>
  );
}

interface TargetFieldsProps {
  kind: DestinationKind;
  stored?: ShownTarget;
  callbackUrl: string;
}

export function TargetFields({ kind, stored, callbackUrl }: TargetFieldsProps): ReactNode {
  if (kind === "mail") return <MailFields stored={stored?.kind === kind ? stored : undefined} />;
  if (kind === "webhook") return <WebhookFields stored={stored?.kind === kind ? stored : undefined} />;
  return <SlackFields stored={stored?.kind === kind ? stored : undefined} callbackUrl={callbackUrl} />;
}

/** The target in a submitted form, without the credentials that were left empty. */
export function targetIn(kind: DestinationKind, value: (name: string) => string): DestinationChange["target"] {
  const filled = (...names: string[]): Record<string, string> =>
    Object.fromEntries(names.filter(value).map((name) => [name, value(name)]));
  if (kind === "webhook") return { kind, ...filled("url", "secret") };
  if (kind === "slack") {
    const buttons = value("buttons") as SlackTarget["buttons"];
    return { kind, buttons, ...filled("channel", "botToken", "appToken", "signingSecret") };
  }
  return {
    kind,
    ...filled("host", "from", "password"),
    port: Number(value("port")),
    security: value("security") as MailTarget["security"],
    user: value("user"),
    to: value("to").match(/[^\s,;]+/g) ?? [],
  };
}
