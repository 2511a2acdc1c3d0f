import { type Command, Option } from "commander";
import { validate } from "@/lib/contract/errors";
import { newKey } from "@/lib/contract/people";
import { ROLES } from "@/lib/domain/roles";
import { OWNER } from "@/lib/server/actor";
import { createKey } from "@/lib/server/keys/create-key";
import { asOwner, postJson } from "../as-owner";

async function create(name: string, options: { role: string; service?: string[]; persona?: string[] }): Promise<void> {
  const body = validate(newKey, { name, role: options.role, services: options.service, personas: options.persona });
  const { key } = await asOwner((store) => createKey(store, OWNER, body), postJson("/api/v1/keys", body));
  console.log(key);
}

export function register(program: Command): void {
  program
    .command("key")
    .description("manage API keys")
    .command("create <name>")
    .description("print a new key, which is never shown again")
    .addOption(new Option("--role <role>", "what the key may do").choices(ROLES).makeOptionMandatory())
    .option("--service <names...>", "limit it to these services")
    .option("--persona <names...>", "limit it to these personas; the first is its default")
    .action(create);
}
