import { text } from "node:stream/consumers";
import { type Command, Option } from "commander";
import { validate } from "@/lib/contract/errors";
import { newUser } from "@/lib/contract/people";
import { PERSON_ROLES } from "@/lib/domain/roles";
import { OWNER } from "@/lib/server/actor";
import { addUser } from "@/lib/server/people/add-user";
import { asOwner, postJson } from "../as-owner";
import { say } from "../terminal";

async function add(email: string, options: { role: string; service?: string[] }): Promise<void> {
  const password = (await text(process.stdin)).replace(/[\r\n]+$/, "");
  const body = validate(newUser, { email, password, role: options.role, services: options.service });
  const user = await asOwner((store) => addUser(store, OWNER, body), postJson("/api/v1/users", body));
  say(`Added ${user.email} as ${user.role}.`);
}

export function register(program: Command): void {
  program
    .command("user")
    .description("manage people")
    .command("add <email>")
    .description("add a person who can sign in")
    .addOption(new Option("--role <role>", "what the person may do").choices(PERSON_ROLES).makeOptionMandatory())
    .requiredOption("--password-stdin", "read the password from standard input")
    .option("--service <names...>", "limit the person to these services")
    .action(add);
}
