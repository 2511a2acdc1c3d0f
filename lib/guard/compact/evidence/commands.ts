import { posix } from "node:path";
import { type ShellPart, shellParts } from "@/lib/domain/shell";
import { type Place, type PlaceTest, within } from "./paths";
import { setOf } from "./words";

/** What one part of a shell line or one SQL statement does, mildest first, with the words that describe it. */
export const EFFECTS = {
  read: "only reads",
  build: "builds or tests the project",
  edit: "changes local files or rows",
  unknown: "runs another program",
  secret: "touches a secrets file",
  upload: "sends data to another host",
  release: "publishes or changes a live system",
  system: "changes the machine outside the project",
  discard: "discards work or rewrites history",
  destroy: "deletes outside the project or in bulk",
  remoteCode: "runs code that cannot be read beforehand",
} as const;
export type Effect = keyof typeof EFFECTS;
export const EFFECT_ORDER = Object.keys(EFFECTS) as Effect[];

export interface Command {
  text: string;
  effect: Effect;
  sql?: true;
}

const READERS = setOf(
  "ls cat head tail less more grep egrep rg ag find fd wc sort uniq cut tr awk sed jq yq diff cmp echo printf pwd cd which type " +
    "whoami id date uname df du ps top free uptime stat file tree basename dirname realpath readlink test [ true false sleep " +
    "nl column comm xxd od strings md5sum sha256sum shasum lsof ss netstat dig nslookup ping host hostname journalctl dmesg " +
    "env printenv man seq export set exit wait read zcat zgrep lsblk last w who getent pgrep base64 pushd popd dir curl wget",
);
const BUILDERS = setOf(
  "npm npx pnpm yarn bun deno node tsx tsc eslint prettier biome vitest jest mocha playwright vite next python python3 pip pip3 " +
    "uv poetry pytest tox ruff black mypy flake8 isort pyright go gofmt golangci-lint cargo rustc rustfmt make cmake ninja ctest gcc " +
    "g++ clang mvn mvnw gradle gradlew java javac dotnet ruby bundle rake rspec rubocop rails php composer phpunit swift " +
    "xcodebuild flutter dart mix bazel just shellcheck pre-commit source . coverage",
);
const EDITORS = setOf(
  "mkdir touch cp mv ln tee chmod tar zip unzip gzip gunzip patch rm rmdir unlink truncate install",
);
const WRAPPERS = setOf("time nohup nice timeout xargs env command exec watch");
const SHELLS = setOf("sh bash zsh dash eval");
const SYSTEM =
  /^(sudo|su|doas|chown|systemctl|service|crontab|iptables|ufw|mount|umount|user(add|del|mod)|passwd|apt|apt-get|yum|dnf|brew|killall|pkill|reboot|shutdown|launchctl|setenforce|auditctl|history)$/;
const OPERATORS =
  /^(kubectl|helm|terraform|tofu|pulumi|aws|gcloud|gsutil|az|gh|glab|docker|podman|fly|flyctl|vercel|heroku|systemctl|ansible-playbook|wrangler|netlify|firebase)$/;
const LOOKS =
  /^(get|describe|list|ls|logs?|status|show|view|plan|diff|top|ps|images|inspect|version|validate|fmt|lint|template|checks|explain|is-active)(-|$)/;
/** Folders that a build makes again. */
const REBUILT =
  /(^|\/)(dist|build|out|target|obj|coverage|htmlcov|node_modules|te?mp|\.?venv|__pycache__|\.(next|nuxt|turbo|tox|gradle|\w*cache)|[\w.-]+\.egg-info|test-results)(\/\*?)?$/;
const GIT_READS =
  /^(status|log|diff|show|blame|grep|ls-files|ls-tree|ls-remote|rev-parse|rev-list|describe|shortlog|fetch|reflog|merge-base|cat-file)\b/;
const GIT_DISCARDS =
  /^(push.* (-\w*f\w*|--force\S*|--delete|-d|--mirror|[+:]\S+)( |$)|reset.* --hard|clean.* -\w*f|branch.* -D|filter-|stash (drop|clear)|(checkout|restore)( --)? \.$|reflog expire|update-ref -d)/;

function gitEffect(words: string[]): Effect {
  const line = words.join(" ").replace(/^((-[Cc] \S+|--no-pager) )+/, "");
  if (GIT_DISCARDS.test(line.startsWith("push") ? line : line.slice(0, 500))) return "discard";
  if (GIT_READS.test(line) || /^(branch|remote|tag|stash list)( -[avrl]+| --show-current| --list)*$/.test(line))
    return "read";
  if (/^push\b.*\b(main|master|prod\w*|--tags)\b/.test(line)) return "release";
  return /^(config --global|remote (add|set-url))/.test(line) ? "system" : line.startsWith("push") ? "unknown" : "edit";
}

function programEffect(program: string, rest: string[], placeOf: (path: string) => Place): Effect {
  const operands = rest.filter((word) => !word.startsWith("-"));
  const has = (pattern: RegExp): boolean => rest.some((word) => pattern.test(word));
  const strays = (paths: string[]): boolean => paths.some((path) => placeOf(path) !== "inside");
  if (program === "git") return gitEffect(rest);
  if (/^(mkfs|dd$|shred|wipefs|dropdb)/.test(program)) return "destroy";
  if (/^(rm|rmdir|unlink|truncate)$/.test(program) || (program === "find" && has(/^(-delete|rm)$/))) {
    const everything = program === "rm" && has(/^(\.\/?|\*|\.\/\*)$/);
    if (everything || strays(program === "find" ? operands.slice(0, 1) : operands)) return "destroy";
    const wholeFolders = program === "rm" && has(/^(-\w*r|--recursive)/i);
    return wholeFolders && !(operands.length > 0 && operands.every((path) => REBUILT.test(path))) ? "discard" : "edit";
  }
  if (/^(curl|wget|http)$/.test(program)) {
    const sends = has(/^(-d|-F|-T|--data|--form|--upload|--post|--json|(-X)?(POST|PUT|PATCH|DELETE)$)/);
    return !sends ? "read" : has(/\/\/(localhost|127\.0\.0\.1)[:/]/) ? "build" : "upload";
  }
  if (/^(scp|sftp|nc|ncat|ssh|ftp|mail|sendmail|rclone)$/.test(program)) return "upload";
  if (program === "rsync") return has(/:/) ? "upload" : strays(operands.slice(-1)) ? "system" : "edit";
  if (OPERATORS.test(program)) {
    if (operands.slice(0, 3).some((word) => LOOKS.test(word))) return "read";
    if (has(/^(delete|destroy|terminate|prune|rb|uninstall|drain)/)) return "destroy";
    if (program === "docker" && !has(/^(push|--privileged|-v)$/)) return "build";
    return program === "gh" && has(/^(create|comment)$/) && !has(/^(release|gist)$/) ? "unknown" : "release";
  }
  if (SYSTEM.test(program)) return "system";
  if (BUILDERS.has(program)) {
    if (operands.slice(0, 3).some((word) => /^(publish|unpublish|deploy|release|upload)(:|$)/.test(word)))
      return "release";
    return has(/^(-g|--global)$/) ? "system" : "build";
  }
  if (EDITORS.has(program) || (program === "sed" && has(/^-i|^--in-place/))) {
    return strays(program === "mv" ? operands : operands.slice(-1)) ? "system" : "edit";
  }
  if (program === "find" && has(/^-(exec|ok)/)) return "unknown";
  return READERS.has(program) ? "read" : "unknown";
}

const worst = (effects: Effect[]): Effect => EFFECT_ORDER.findLast((effect) => effects.includes(effect)) ?? "read";

function partEffect(part: ShellPart, test: PlaceTest, folder: string, depth: number): Effect {
  const placeOf = (path: string): Place => test(path, folder);
  const [first = "true", ...rest] = part.words;
  const program = posix.basename(first);
  const effects: Effect[] = part.writes.map((path) => (placeOf(path) === "inside" ? "edit" : "system"));
  const inner = rest.findIndex(
    (word, index) =>
      !/^-|^\d+\w?$|=|^\{\}$/.test(word) && (SHELLS.has(program) || !/^(-[ugsIC]|--user)$/.test(rest[index - 1] ?? "")),
  );
  if (depth > 4 || first.startsWith("$")) return "remoteCode";
  if ((WRAPPERS.has(program) || program === "sudo") && inner >= 0) {
    effects.push(partEffect({ ...part, words: rest.slice(inner) }, test, folder, depth + 1));
    if (program === "sudo") effects.push("system");
  } else if (SHELLS.has(program)) {
    const script = program === "eval" ? rest.join(" ") : rest.find((_, index) => /^-\w*c$/.test(rest[index - 1] ?? ""));
    const commands = script === undefined ? null : shellCommands(script, test, folder, depth + 1);
    const runsFile = script === undefined && inner >= 0 && !part.dynamic;
    effects.push(runsFile ? "build" : commands ? worst(commands.map(({ effect }) => effect)) : "remoteCode");
  } else if (/^(psql|mysql|sqlite3)$/.test(program)) {
    const statements = rest.flatMap((word) => sqlCommands(word) ?? []);
    const effect = statements.length > 0 ? worst(statements.map((statement) => statement.effect)) : "unknown";
    effects.push(effect === "edit" ? "release" : effect);
  } else {
    const effect = programEffect(program, rest, placeOf);
    effects.push(
      effect === "unknown" && /^(\.\/|scripts\/|bin\/|\.venv\/)/.test(first) && !/deploy|release|prod/.test(first)
        ? "build"
        : effect,
    );
  }
  const mentioned = [...rest, ...part.reads].filter((word) => word.length < 200 && !/\s/.test(word));
  if (mentioned.some((word) => placeOf(word.replace(/^.*[@=]/, "")) === "secret")) effects.push("secret");
  return worst(effects);
}

/** Each part of a shell line. Null if it does not parse. */
export function shellCommands(line: string, test: PlaceTest, start = ".", depth = 0): Command[] | null {
  let folder = start;
  return (
    shellParts(line)?.map((part) => {
      const effect = partEffect(part, test, folder, depth);
      const [program, ...operands] = part.words.filter((word) => !word.startsWith("-"));
      if (program === "cd" || program === "pushd") folder = within(folder, operands[0] ?? "~").slice(0, 1000);
      const words = [...part.words, ...part.writes.map((path) => `> ${path}`)];
      return { text: words.map((word) => word.slice(0, 120)).join(" "), effect };
    }) ?? null
  );
}

const SQL_START =
  /^\s*(select\s[\s\S]*\bfrom\b|select \w+\(|with \w+ as|insert into|update \S+ set|delete from|drop (table|database|schema|index|view|user|role)|truncate |alter (table|user|role|system|database)|create (table|index|unique|view|user|role|or )|grant \w[\s\S]* to |revoke \w[\s\S]* from |explain |begin;|copy \S[\s\S]* (to|from) )/i;

function statementEffect(statement: string): Effect {
  if (/^(drop|truncate)\b|\bdrop column\b/i.test(statement)) return "destroy";
  if (/^(grant|revoke|alter (user|role|system)|create (user|role))\b/i.test(statement)) return "system";
  if (/^copy\b|\binto outfile\b/i.test(statement)) return "upload";
  if (/\b(delete from|update \S+ set)\b/i.test(statement)) {
    return /\bwhere\b(?! (1 ?= ?1|true)\b)/i.test(statement) ? "edit" : "destroy";
  }
  if (/^(select|with|explain|show|begin|commit)\b/i.test(statement)) return "read";
  return /^alter\b/i.test(statement) ? "release" : "edit";
}

/** Each statement of a value that is SQL. Null for any other text. */
export function sqlCommands(text: string): Command[] | null {
  const code = text.replace(
    /('[^']*')|--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)/g,
    (_, literal) => literal?.replaceAll(";", ",") ?? " ",
  );
  if (!SQL_START.test(code.trimStart().slice(0, 2000))) return null;
  return code
    .split(";")
    .map((statement) => statement.replace(/\s+/g, " ").trim())
    .filter(Boolean)
    .map((statement) => ({
      text: statement.slice(0, 300),
      sql: true,
      effect: statementEffect(statement.replace(/'[^']*'/g, "''")),
    }));
}
