import type { ReactNode } from "react";
import { Field, Select, Textarea } from "@/components/ui/field";
import { Text } from "@/components/ui/text";
import type { Role } from "@/lib/domain/roles";

export const ROLE_WORDS: Record<Role, [name: string, does: string]> = {
  agent: ["Agent", "submits actions"],
  reviewer: ["Reviewer", "decides Asks"],
  manager: ["Manager", "reads metrics and history"],
  admin: ["Admin", "does everything"],
};

export function RoleField({ roles, initial }: { roles: readonly Role[]; initial: Role }): ReactNode {
  return (
    <Field label="Role">
      <Select name="role" defaultValue={initial}>
        {roles.map((role) => (
          <option key={role} value={role}>
            {ROLE_WORDS[role].join(": ")}
          </option>
        ))}
      </Select>
    </Field>
  );
}

/** One name a line, since a name may hold a comma. It need not exist yet. */
export function ScopeField({ of, initial = [] }: { of: "services" | "personas"; initial?: string[] }): ReactNode {
  return (
    <Field label={`Limit to ${of}`} hint="One name a line. Leave it empty for all.">
      <Textarea name={of} rows={2} defaultValue={initial.join("\n")} spellCheck={false} autoCapitalize="off" />
    </Field>
  );
}

export function namesIn(lines: string): string[] {
  return [...new Set(lines.split("\n").map((line) => line.trim()))].filter(Boolean);
}

export function Scope({ names }: { names: string[] }): ReactNode {
  if (names.length === 0) return <span className="text-muted">All</span>;
  return (
    <span className="wrap-anywhere block min-w-20 whitespace-normal">
      <Text>{names.join(", ")}</Text>
    </span>
  );
}
