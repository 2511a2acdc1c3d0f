import type { ShellPart } from "../shell";
import type { Effect } from "./effect";
import { DELETES, GRANTS, SENDS, wordSet } from "./verbs";

const READERS =
  wordSet(`ls cat head tail wc grep egrep fgrep pwd echo printf cd which whoami id uname stat du df diff cmp
  cut tr nl tac rev basename dirname realpath readlink true false test [ sleep ps jq column comm od hexdump strings seq
  md5sum sha1sum sha256sum uptime free nproc printenv type`);

const GIT_READS =
  wordSet(`status log diff show blame rev-parse rev-list ls-files ls-tree describe shortlog grep cat-file
  merge-base show-ref`);
const GIT_LISTINGS =
  /^(branch|tag|remote|reflog)( (-[avr]+|-l|--(list|all|show-current|verbose)))*$|^(stash|worktree) list$|^config (--get \S+|--list|-l)$/;

const without =
  (pattern: RegExp) =>
  (args: string[]): boolean =>
    !args.some((word) => pattern.test(word));

/** Programs that read unless an argument makes them write or run something. */
const READS_WHEN: Record<string, (args: string[]) => boolean> = {
  find: without(/^-(delete|exec|ok|fprint|fls)/),
  rg: without(/^--(pre|hostname-bin)/),
  sort: without(/^(-[a-zA-Z]*o|--(o|co))/),
  tree: without(/^-[a-zA-Z]*[oR]/),
  file: without(/^(-[a-zA-Z]*C|--co)/),
  date: (args) => args.every((word) => /^(\+|-u$|-I)/.test(word)),
  env: (args) => args.length === 0,
  uniq: (args) => args.filter((word) => !/^-./.test(word)).length < 2,
  sed: ([flag, script = "", ...files]) => flag === "-n" && /^[\d,$]+p$/.test(script) && without(/^-/)(files),
  git: (args) =>
    GIT_LISTINGS.test(args.join(" ")) ||
    (GIT_READS.has(args[0] ?? "") && without(/^(--(ou|op|ext)|-[a-zA-Z]*O)/)(args)),
  gh: ([, verb = ""]) => /^(list|view|status|diff|checks)$/.test(verb),
  kubectl: ([verb = ""]) => /^(get|describe|logs|top|explain)$/.test(verb),
  docker: ([verb = ""]) => /^(ps|images|logs|inspect)$/.test(verb),
  npm: ([verb = ""]) => /^(ls|list|view|outdated)$/.test(verb),
};

const SENDERS = wordSet("curl wget scp rsync ssh sftp nc mail sendmail");

/** The effect of one command, apart from its redirections. */
export function shellEffect({ words, assignments, dynamic }: ShellPart): Effect {
  const [path, ...args] = words;
  if (path === undefined) return assignments.some((text) => /^[A-Z_]+\+?=/.test(text)) ? "write" : "read";
  const program = path.replace(/^(\/usr)?\/bin\//, "");
  const reads = READERS.has(program) || (!dynamic && Object.hasOwn(READS_WHEN, program) && READS_WHEN[program]?.(args));
  // A variable such as PAGER or LD_PRELOAD makes any reader run other code.
  if (reads && assignments.length === 0) return "read";
  const bare = [program, ...args].map((word) => word.replace(/^-+/, ""));
  if (bare.some((word) => DELETES.has(word)) || /^(dd|mkfs)/.test(program)) return "delete";
  if (SENDERS.has(program) || bare.some((word) => SENDS.has(word))) return "send";
  return program === "sudo" || bare.some((word) => GRANTS.has(word)) ? "grant" : "write";
}
