import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { desk, environmentOf } from "./stage";

/** Runs an example that makes one Ask on a service, has the reviewer edit that, and gives what it printed. */
export async function runExample(sayso, [program, ...args], service, edit) {
  const env = { PATH: process.env.PATH, ...environmentOf({ url: sayso.url, key: sayso.agent.key }) };
  const review = async () => {
    const [ask] = await desk(sayso, service).asks(1);
    await sayso.reviewer.decide(ask, "approve", { args: { ...ask.args, ...edit } });
  };
  const [{ stdout }] = await Promise.all([promisify(execFile)(program, args, { env, timeout: 55_000 }), review()]);
  return stdout;
}
