import { type Logger, LogLevel, type WebAPICallError, WebClient, type WebClientOptions } from "@slack/web-api";
import type { Config } from "@/lib/server/config";
import { SEND_SECONDS, SendFailure, unreachable } from "../message";

const quiet = (): void => {};
/** Slack's libraries would write requests to the console, tokens included. */
export const SILENT: Logger = {
  debug: quiet,
  info: quiet,
  warn: quiet,
  error: quiet,
  setLevel: quiet,
  setName: quiet,
  getLevel: () => LogLevel.ERROR,
};

/** One try for each call: the queue does the retrying. The library follows no redirect. */
export function clientOptions({ slackApiUrl }: Config): WebClientOptions {
  return {
    slackApiUrl,
    logger: SILENT,
    timeout: SEND_SECONDS * 1000,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
  };
}

export function slackClient(config: Config, botToken: string): WebClient {
  return new WebClient(botToken, clientOptions(config));
}

const PASSING = /^(internal_error|fatal_error|service_unavailable|request_timeout|rate_?limited)$/;
const ADVICE = new Map([
  ["not_in_channel", "Invite the app to the channel."],
  ["channel_not_found", "Check the channel, and invite the app to it."],
  ["missing_scope", "The bot token needs chat:write, and an app-level token connections:write."],
  ["invalid_auth", "Check the token."],
]);

export function slackFailure(thrown: unknown): SendFailure {
  const error = (thrown ?? {}) as WebAPICallError;
  if ("retryAfter" in error)
    return new SendFailure("Slack asked for fewer messages.", { after: Math.max(1, error.retryAfter) });
  if ("statusCode" in error) return new SendFailure(`Slack answered ${error.statusCode}.`);
  if (!("data" in error)) return unreachable("Slack", "original" in error ? error.original : error);
  // The library puts a reply that is not JSON where the code belongs.
  const code = /^[a-z_]{1,60}$/.exec(error.data.error)?.[0];
  if (!code) return new SendFailure("Slack's answer could not be read.");
  return new SendFailure(`Slack answered ${code}. ${ADVICE.get(code) ?? ""}`.trim(), { final: !PASSING.test(code) });
}
