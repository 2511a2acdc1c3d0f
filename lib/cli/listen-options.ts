import { type Command, InvalidArgumentError } from "commander";

export interface ListenOptions {
  port: number;
  host: string;
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
  return Number(text);
}

export function withListenOptions(command: Command, port: number): Command {
  return command
    .option("--port <number>", "the port to listen on; 0 takes a free one", parsePort, port)
    .option("--host <address>", "the address to bind", "127.0.0.1");
}
