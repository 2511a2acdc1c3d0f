import type { Command } from "commander";
import { type Action, NotRunError, Sayso } from "@/lib/client";
import { exchange } from "@/lib/client/exchange";
import type { Me } from "@/lib/contract/session";
import { showInvisible } from "@/lib/domain/invisible";
import { findHooks } from "../hook/install";

const CLOCK_SKEW_SECONDS = 30;

function fieldsOf(text: string): { status?: string; model?: string; error?: { message?: string } } {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** Each returns what it found, or throws what to do. A later one builds on those before it. */
function checks(client: Sayso): Record<string, () => Promise<string>> {
  const { url } = client.connection;
  const lookUp = { tool: "get_status", args: {}, description: "Reads the service's status, and changes nothing." };
  let [sayso, routed] = [client, undefined as Action | undefined];
  return {
    async Server() {
      const { status, text } = await exchange(`${url}/api/health`, { method: "GET", headers: {}, seconds: 10 }).catch(
        () => {
          throw new Error(`Nothing answers at ${url}. Start Sayso, or set SAYSO_URL.`);
        },
      );
      const reply = fieldsOf(text);
      if (status === 200 && reply.status === "ok") return `${url}, with the guard ${reply.model ?? "(unnamed)"}`;
      throw new Error(reply.error?.message ?? `${url} answers, but it is not Sayso. Check SAYSO_URL.`);
    },
    async Key() {
      const { name, role, services } = (await client.connection.request("GET", "/me")) as Me;
      if (role !== "agent")
        throw new Error(`SAYSO_KEY has the role ${role}. Make an agent's with \`sayso key create NAME --role agent\`.`);
      sayso = client.run({
        service: client.options.service ?? services[0] ?? "sayso-doctor",
        task: "Read the service's status, to check the set-up.",
        expiresIn: 60,
      });
      return `the agent ${name}`;
    },
    async Routing() {
      const start = performance.now();
      routed = await sayso.submit(lookUp);
      if (routed.route === "execute")
        return `a look-up on ${routed.service} executes, in ${Math.round(performance.now() - start)} ms${routed.wouldRoute ? " (shadow mode)" : ""}`;
      if (routed.status === "pending") await sayso.cancel(routed.id);
      throw new Error(`A harmless look-up was routed ${routed.route}. ${routed.reasons[0]?.text}`);
    },
    async Grant() {
      const action = routed as Action;
      await sayso.perform(await sayso.redeem(action), () => "ok");
      const again = await sayso.redeem(action).catch((error: unknown) => error);
      if (!(again instanceof NotRunError))
        throw new Error("A grant was redeemed twice. Is a proxy caching Sayso's replies?");
      if (!again.action?.outcome) throw new Error("The outcome was not recorded.");
      return "redeemed once and only once, and its outcome recorded";
    },
    async Ask() {
      const ask = await sayso.submit({
        ...lookUp,
        ask: { question: "This is a test by `sayso doctor`, which withdraws it by itself." },
      });
      const [woken] = await Promise.all([
        sayso.wait(ask, { signal: AbortSignal.timeout(15_000) }),
        sayso.cancel(ask.id),
      ]);
      if (ask.status !== "pending") throw new Error(`A test Ask came back ${ask.status}.`);
      return `it waits, and its agent hears that it was ${woken.status}; reviewers' links start with ${new URL(ask.url).origin}`;
    },
    async Clock() {
      const skew = Math.abs(Date.now() - Date.parse(routed?.createdAt ?? "")) / 1000;
      if (skew > CLOCK_SKEW_SECONDS)
        throw new Error(`This machine's clock is ${Math.round(skew)} s from the server's. Set it right.`);
      return "agrees with the server's";
    },
    async "Claude Code"() {
      const paths = findHooks();
      return paths.length > 0
        ? `the hook is in ${paths.join(" and ")}`
        : "no hook here; `sayso hook claude-code --install` adds it";
    },
  };
}

async function doctor({ service }: { service?: string }): Promise<void> {
  for (const [name, check] of Object.entries(checks(new Sayso({ service, retries: 0 })))) {
    const found = await check().catch((error: Error) => {
      throw new Error(`${name}: ${error.message}`);
    });
    console.log(`ok  ${name}: ${showInvisible(found)}`);
  }
}

export function register(program: Command): void {
  program
    .command("doctor")
    .description("check this machine's set-up from end to end, as the agent of SAYSO_KEY")
    .option("--service <name>", "the service to send the test calls to")
    .action(doctor);
}
