import { type Command, InvalidArgumentError } from "commander";
import { type ServerFlags, serverOptions, withServerOptions } from "../server-options";

const MOST_DAYS = 90;

function parseDays(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > MOST_DAYS)
    throw new InvalidArgumentError(`Days are a whole number from 0 to ${MOST_DAYS}.`);
  return Number(text);
}

async function demo({ days, ...flags }: ServerFlags & { days: number }): Promise<void> {
  const { runDemo } = await import("../demo/run-demo");
  await runDemo(serverOptions(flags), days);
}

export function register(program: Command): void {
  withServerOptions(program.command("demo").description("run Sayso on throw-away data, with a sample agent"))
    .option("--days <number>", "days of sample history", parseDays, 21)
    .action(demo);
}
