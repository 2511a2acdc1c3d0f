import { leavesOf } from "./json";
import type { Routing } from "./routing";
import { isTrigger, TRIGGER_ROUTES } from "./scores";
import { maskArgs, maskText, secretsOf } from "./secrets";
import type { ToolCall } from "./snapshot";

export function shorten(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).toWellFormed()}…`;
}

/** Such as `refund with order 1009, amount 60`. Secrets are masked, and it says how much it leaves out. */
export function describeCall({ tool, args }: ToolCall, most = 4): string {
  const leaves = leavesOf(maskArgs(args)).filter(({ value }) => value !== "" && value !== null);
  const shown = leaves
    .slice(0, most)
    .map(
      ({ path, value }) => `${shorten(JSON.stringify(path).slice(1, -1), 40)} ${shorten(JSON.stringify(value), 80)}`,
    );
  const more = leaves.length > most ? ` and ${leaves.length - most} more` : "";
  return shown.length > 0 ? `${tool} with ${shown.join(", ")}${more}` : tool;
}

interface Words {
  rationale?: string | null;
  question?: string | null;
}

export interface Wording {
  rationale: string;
  question: string | null;
  askedByAgent: boolean;
}

const LONGEST = 4_000;

/** The rationale and question of a route. The guard's words are used only where they argue for that route. */
export function wordRoute(
  { route, reasons }: Routing,
  call: ToolCall,
  guard: Words & { trigger?: string | null },
  agent: Words = {},
): Wording {
  const [cause] = reasons;
  const guardLeans = guard.trigger && isTrigger(guard.trigger) ? TRIGGER_ROUTES[guard.trigger] : route;
  const guardDecided = cause.source === "guard" && cause.code !== "unread";
  const guardDoubts = reasons.some(({ code, lifted }) => code === "below_tau" && !lifted);
  const own = cause.code === "escalated" ? agent : {};
  const explained =
    guardDecided && guard.rationale && (guardLeans === route ? guard.rationale : `${guard.rationale} ${cause.text}`);
  const question =
    own.question || ((guardDecided || guardDoubts) && guard.question) || `Should the agent run ${describeCall(call)}?`;
  const secrets = secretsOf(call.args);
  const tidy = (text: string): string => shorten(maskText(text, secrets), LONGEST);
  return {
    rationale: tidy(own.rationale || explained || cause.text),
    question: route === "ask" ? tidy(question) : null,
    askedByAgent: Boolean(own.question || own.rationale),
  };
}
