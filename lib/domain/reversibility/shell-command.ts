import type { JsonObject } from "../json";
import { type ShellPart, shellParts } from "../shell";
import type { Annotation, Ontology } from "./ontology";

const MAX_SHELL_DEPTH = 3;

/** A line's commands, those of `bash -c "…"` too. A redirection into a file is a command of its own, named `>`. */
export function commandsOf(line: string, depth = 0): ShellPart[] | undefined {
  return shellParts(line)?.flatMap((part) => {
    const [program = "", flag = "", script = ""] = unwrapped(part.words);
    const nests = /(^|\/)(ba|z|da)?sh$/.test(program) && /^-[a-z]*c$/.test(flag) && depth < MAX_SHELL_DEPTH;
    const inner = nests ? commandsOf(script, depth + 1) : undefined;
    return [
      ...(inner?.map((each) => ({
        ...each,
        assignments: [...part.assignments, ...each.assignments],
        dynamic: part.dynamic || each.dynamic,
      })) ?? [part]),
      ...part.writes.map((file) => ({ ...part, assignments: [], words: [">", file] })),
    ];
  });
}

/** The most specific `shell("…")` that fits: its plain words lead the command, and its flags stand anywhere. */
export function matchCommand(
  ontology: Ontology,
  part: ShellPart,
): { annotation: Annotation | undefined; args: JsonObject } {
  const [path = "", ...rest] = unwrapped(part.words);
  const flags = rest.filter(isFlag);
  const plain = rest.filter((word) => !isFlag(word));
  let best: Annotation | undefined;
  let operands = plain;
  for (const annotation of ontology.commands.get(path.replace(/^(\/usr)?\/bin\//, "")) ?? []) {
    const wanted = annotation.subject.words?.slice(1) ?? [];
    const leading = wanted.filter((word) => !isFlag(word));
    const fits =
      leading.every((word, at) => plain[at] === word) &&
      wanted.filter(isFlag).every((flag) => flags.some((given) => holdsFlag(given, flag))) &&
      !(annotation.readOnly && part.assignments.length > 0);
    if (!fits || (best && rank(best) >= rank(annotation))) continue;
    best = annotation;
    operands = plain.slice(leading.length);
  }
  return { annotation: best, args: { operands, flags } };
}

/** Of two that are equally specific, the permanent one wins. */
function rank({ subject, permanent }: Annotation): number {
  return (subject.words?.length ?? 0) * 2 + (permanent ? 1 : 0);
}

function unwrapped(words: string[]): string[] {
  const start = words.findIndex((word) => !/^(sudo|env|command|nohup|time|xargs|\w+=.*)$/.test(word));
  const command = start > 0 ? words.slice(start) : words;
  // git takes these two before its subcommand, each with a value.
  return command[0] === "git" && /^-[cC]$/.test(command[1] ?? "") ? command.toSpliced(1, 2) : command;
}

function isFlag(word: string): boolean {
  return /^-./.test(word);
}

/** `-rf` holds `-f`, and `--force=yes` holds `--force`. */
function holdsFlag(given: string, flag: string): boolean {
  if (/^-[a-z]$/i.test(flag) && /^-[a-z]+$/i.test(given)) return given.includes(flag.slice(1));
  return given === flag || given.startsWith(`${flag}=`);
}
