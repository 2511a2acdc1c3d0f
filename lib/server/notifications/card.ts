import type { Action } from "@/lib/contract/actions";
import { formatDuration } from "@/lib/domain/duration";
import { headlineOf } from "@/lib/domain/headline";
import { showInvisible } from "@/lib/domain/invisible";
import { type JsonObject, leavesOf } from "@/lib/domain/json";
import { isPermanent, retypingFor } from "@/lib/domain/retyping";
import { isSecretKey, maskArgs, maskText, secretsOf } from "@/lib/domain/secrets";
import { shorten } from "@/lib/domain/wording";
import type { ActionRow } from "../actions/action-row";
import { loadSnapshot } from "../actions/load-snapshot";
import { viewAction } from "../actions/view-action";
import { DEFAULT_PERSONA } from "../actor";
import type { App } from "../app";

const LONGEST = { name: 200, words: 600, arguments: 2_800 };

/** An Ask as it may leave Sayso. Secrets are masked, invisible characters show, and each text is one line. */
export interface Card
  extends Pick<Action, "id" | "url" | "status" | "service" | "tool" | "agent" | "persona" | "expiresAt" | "args"> {
  headline: string;
  /** Who asks, and of what. */
  origin: string;
  risk: string | null;
  task: string;
  question: string;
  rationale: string;
  askedByAgent: boolean;
  /** One line for each argument. */
  argumentLines: string;
  /** Why it cannot be approved on this card alone. */
  consoleOnly: string | null;
  /** How it ended, or whose approval it still lacks. Empty for an ordinary Ask that waits. */
  standing: string;
  endorsedBy: string | null;
  decision: Action["decision"];
}

export const TOO_LONG = "Its arguments are too long to show here.";

/** One line, so that nobody's words can pose as a line of ours. */
function oneLine(text: string, most: number): string {
  return shorten(showInvisible(shorten(text, most).replace(/\r?\n/g, " ↵ ")), most);
}

function whyConsoleOnly(action: Action, masked: JsonObject, cut: boolean): string | null {
  if (cut) return TOO_LONG;
  const shown = leavesOf(masked);
  // What looks like a key may be a command's dangerous tail. A value under a secret's name is only that.
  if (leavesOf(action.args).some(({ key, value }, index) => value !== shown[index]?.value && !isSecretKey(key)))
    return "A part of its arguments looks like a secret, and is hidden here.";
  const retyping = retypingFor(action, action.reversibility, action.budget.limit);
  return retyping && "The stake is high and there is no undo.";
}

function standingOf({ status, approvers }: Action, { decision, endorsedBy }: Partial<Card>): string {
  if (status === "expired") return "It expired before anybody decided, and may not run.";
  if (status === "cancelled") return "It was cancelled, and may not run.";
  if (decision) {
    const verb = status.charAt(0).toUpperCase() + status.slice(1);
    const by = endorsedBy && status === "approved" ? `${endorsedBy} and ${decision.by}` : decision.by;
    return `${verb} by ${by}${decision.edited ? ", with edits" : ""}${decision.note ? `: ${decision.note}` : "."}`;
  }
  if (approvers === 1) return "";
  return endorsedBy ? `${endorsedBy} gave the first of two approvals.` : "It takes two approvals.";
}

export function timeLeft({ expiresAt }: Card): string {
  return `It expires in ${formatDuration(Math.max(0, Math.round((Date.parse(expiresAt) - Date.now()) / 1000)))}.`;
}

function riskOf({ reversibility }: Action): string | null {
  if (isPermanent(reversibility)) return "Cannot be undone";
  return reversibility.mutates && reversibility.tier === "provisional" ? "No known undo" : null;
}

export async function loadCard(app: App, row: ActionRow): Promise<Card> {
  const action = viewAction(app, row);
  const { task, history } = (await loadSnapshot(app.db, row.id)).snapshot;
  const secrets = [action.args, action.proposedArgs ?? {}, ...history.map(({ args }) => args)]
    .flatMap(secretsOf)
    .sort((a, b) => b.length - a.length);
  const words = (text: string, most = LONGEST.words): string => oneLine(maskText(text, secrets), most);
  const name = (text: string): string => words(text, LONGEST.name);

  // Listed under a secret's name, the run's other secrets are masked wherever these arguments quote them.
  const args = maskArgs({ args: action.args, secret: secrets }).args as JsonObject;
  const lines = Object.entries(args)
    .map(([key, value]) => `${/^[\w-]+$/.test(key) ? key : JSON.stringify(key)}: ${JSON.stringify(value)}`)
    .join("\n");
  const visible = showInvisible(shorten(lines, LONGEST.arguments + 1));
  const [service, tool, agent] = [name(action.service), name(action.tool), name(action.agent)];
  const persona = name(action.persona);
  const settlement = {
    endorsedBy: action.endorsedBy && name(action.endorsedBy),
    decision: action.decision && {
      ...action.decision,
      by: name(action.decision.by),
      note: action.decision.note && words(action.decision.note),
    },
  };
  return {
    id: action.id,
    url: action.url,
    status: action.status,
    expiresAt: action.expiresAt,
    service,
    tool,
    agent,
    persona,
    headline: name(headlineOf({ tool: action.tool, args })),
    origin: `${service} · ${tool} · ${agent}${persona === DEFAULT_PERSONA ? "" : ` for ${persona}`}`,
    risk: riskOf(action),
    task: words(task),
    question: words(action.question ?? ""),
    rationale: words(action.rationale),
    askedByAgent: action.askedByAgent,
    args,
    argumentLines: shorten(visible, LONGEST.arguments),
    consoleOnly: whyConsoleOnly(action, args, visible.length > LONGEST.arguments),
    standing: standingOf(action, settlement),
    ...settlement,
  };
}

/** The question, its reason and the task, each with a label that says whose words they are. */
export function wordLines({ question, rationale, task, askedByAgent }: Card): string[] {
  return [
    askedByAgent && "In the agent's own words, not checked by Sayso:",
    `Question: ${question}`,
    `Why: ${rationale}`,
    task && `Task: ${task}`,
  ].filter((line): line is string => Boolean(line));
}
