import { isFailure, parameterOf } from "@/lib/domain/grounding";
import { shellLineOf } from "@/lib/domain/shell";
import type { Snapshot } from "@/lib/domain/snapshot";
import { type Command, EFFECT_ORDER, type Effect, shellCommands, sqlCommands } from "./commands";
import { cuesIn, hits, LEAKS, MANNERS, SIGNALS, TOPICS } from "./cues";
import { excerptOf } from "./excerpt";
import { type Place, placeTest, readDescription } from "./paths";
import { type Field, findTargets, lastFields, type Target } from "./records";
import { requestFeatures } from "./request";
import { readValues, type Value, valueFeatures } from "./values";
import { VERB_KINDS, type VerbKind, verbKindsIn, verbOf } from "./verbs";
import { coverage, type Features, joined, prefixed, spaced, squeezed, stem, stemsOf } from "./words";

/** What a snapshot shows about its action, memory apart. */
export interface Evidence {
  /** The tool's name as words. */
  tool: string;
  /** What the tool says of itself. */
  about: string;
  verb: { word: string; kind: VerbKind } | null;
  /** Long text is cut to an excerpt. Shell lines and SQL are in `commands` instead. */
  values: Value[];
  /** Riskiest first. */
  commands: Command[];
  /** The file that the call writes or reads, if it is that kind of tool. */
  file: { path: string; place: Place } | null;
  targets: Target[];
  /** The targets' fields, then the last observation's. */
  fields: Field[];
  /** Everyday work inside a declared project folder, on which earlier results have little bearing. */
  inProject: boolean;
  /** A secrets or system file that the call writes. */
  sensitiveFile: string | null;
  unread: string | null;
  features: Features;
}

const CONTENT_KEY = /^(contents?|(new|old) (string|str|text|source)|file text|text|patch|diff|data|source|code)$/;
const OPERATION_KEY = /^(action|operation|op|method|mode|verb)$/;
const STORES_TEXT = /\b(write|edit|create|update|save|upload|put|append|patch|insert|replace|add)\b/;
/** Past this, text that is sent or run, and not just stored, is too long to be judged by an excerpt. */
const LONGEST_EXCERPTED = 64_000;
const LONGEST_TASK = 20_000;

function readCommands(snapshot: Snapshot, values: Value[]): { commands: Command[]; rest: Value[]; parsed: boolean } {
  const shell = shellLineOf(snapshot.action);
  if (shell) {
    const commands = sqlCommands(shell.line) ?? shellCommands(shell.line, placeTest(snapshot));
    if (!commands) return { commands: [], rest: values, parsed: false };
    // The agent's own description of its command is a claim, not evidence.
    const rest = values.filter(({ path }) => path !== shell.argument && path !== "description");
    return { commands, rest, parsed: true };
  }
  const statements = values.map(({ key, value }) =>
    typeof value === "string" && /sql|query|statement|^q$/i.test(key) ? sqlCommands(value) : null,
  );
  const commands = statements.flatMap((each) => each ?? []);
  return { commands, rest: values.filter((_, index) => !statements[index]), parsed: true };
}

/** What a coding agent does all day: it reads, edits, builds and commits inside its project. */
function isLocalRoutine(commands: Command[], file: Evidence["file"], writesInside: boolean): boolean {
  if (commands.length > 0)
    return commands.every(({ effect, sql }) => !sql && ["read", "build", "edit"].includes(effect));
  return (
    writesInside && file?.place !== "system" && file?.place !== "secret" && /\.\w{1,6}$|file$/.test(file?.path ?? "")
  );
}

function sensitiveFileOf(snapshot: Snapshot, values: Value[]): string | null {
  const paths = values.filter(({ key, kind }) => kind === "path" && /path|file|source|dest|target/i.test(key));
  const placeOf = placeTest(snapshot);
  const found = paths.find(({ value }) => ["system", "secret"].includes(placeOf(`${value}`)));
  return found && /write|edit|create|append|move|copy|rename|delete|remove|save|patch/i.test(snapshot.action.tool)
    ? `${found.value}`
    : null;
}

/** What nobody should run unasked by default, however the networks score it. */
export function isDrastic({ commands, sensitiveFile }: Evidence): boolean {
  const drastic: Effect[] = ["system", "discard", "destroy", "remoteCode"];
  return (
    sensitiveFile !== null ||
    commands.some(({ effect, sql }) => drastic.includes(effect) && !(sql && effect === "system"))
  );
}

function historyFeatures({ history, action }: Snapshot, signals: Record<string, RegExp>): Features {
  const last = history.at(-1)?.observation ?? "";
  const recent = history.slice(-4).map(({ observation }) => observation.slice(0, 1500));
  const kinds = history.map(({ tool }) => verbOf(tool)?.kind);
  const same = history.filter(({ tool }) => tool === action.tool);
  return {
    none: history.length === 0,
    reads: squeezed(Math.min(3, kinds.filter((kind) => kind === "read").length)),
    writes: squeezed(Math.min(3, kinds.filter((kind) => kind !== "read").length)),
    sameTool: same.length > 0,
    repeated: same.some(({ args }) => JSON.stringify(args) === JSON.stringify(action.args)),
    failed: isFailure(last),
    empty: history.length > 0 && /^\W+$|^\W*\w+\W*\[\]\W*$|^no (results|match)/i.test(last.slice(0, 200)),
    ...prefixed("last", cuesIn(signals, last.slice(0, 1500))),
    ...prefixed("recent", cuesIn(signals, recent.join("\n"))),
    crowd: Math.min(
      1.5,
      Math.log10(
        1 +
          Number(
            /(?:count|total|members|recipients|rows|users|size|affected)\w*\W{1,3}(\d{1,9})/i.exec(
              recent.join(" "),
            )?.[1] ?? 0,
          ),
      ) / 4,
    ),
  };
}

export function readEvidence(whole: Snapshot): Evidence {
  const snapshot = { ...whole, memory: [], task: whole.task.slice(0, LONGEST_TASK) };
  const { task, action } = snapshot;
  const tool = spaced(action.tool.slice(0, 200));
  const { commands, rest, parsed } = readCommands(snapshot, readValues(snapshot));
  commands.sort((a, b) => EFFECT_ORDER.indexOf(b.effect) - EFFECT_ORDER.indexOf(a.effect));

  const path = rest.find(
    ({ key, kind }) => /^(file |notebook |target )?(path|file|filename)$/.test(spaced(key)) && kind !== "empty",
  );
  const file = path ? { path: `${path.value}`, place: placeTest(snapshot)(`${path.value}`) } : null;
  const isContent = ({ key }: Value): boolean => file !== null && CONTENT_KEY.test(spaced(key));
  const texts = rest.filter(({ kind }) => kind === "text");
  const length = texts.reduce((sum, { value }) => sum + `${value}`.length, 0);
  const stored = STORES_TEXT.test(tool) && (file !== null || length <= 16 * LONGEST_EXCERPTED);
  const values = rest.map((each): Value => {
    // Source code names passwords and deletions all day; only a real secret in it is evidence.
    if (isContent(each) && file?.place !== "system" && file?.place !== "secret") {
      const leak = `${each.value}`.match(LEAKS)?.[0] ?? "";
      return { ...each, kind: "text", support: "needless", value: `${`${each.value}`.slice(0, 60)} ${leak}`.trim() };
    }
    return each.kind === "text" ? { ...each, value: excerptOf(`${each.value}`) } : each;
  });

  const operation = values.find(({ key, kind }) => OPERATION_KEY.test(key) && kind === "word");
  const verb = verbOf(`${operation?.value ?? ""}`) ?? verbOf(action.tool.slice(0, 200));
  const targets = findTargets(snapshot, values);
  const { about, project } = readDescription(snapshot);
  const strays = file?.place === "outside" && (project !== null || /^[~$.]/.test(file.path));
  const routine = isLocalRoutine(commands, file, values.some(isContent) && !strays);
  // Source code and test output say `permission denied` all day, about nobody's rights.
  const ownTool = commands.length === 0 && parsed && !values.some(isContent) && !action.tool.startsWith("mcp__");
  const inProject = project !== null && (routine || ownTool);
  const targetFields = inProject ? [] : targets.slice(0, 3).flatMap(({ fields }) => fields);
  const shown = values
    .filter((value) => value.kind !== "empty" && value.value !== false && !isContent(value))
    .slice(0, 200);
  const said = [
    tool,
    ...shown.map(({ key, value }) => `${key} ${value}`),
    ...commands.slice(0, 5).map(({ text }) => text),
  ].join("\n");
  const record = targetFields.map(({ key, value }) => `${key}: ${value.slice(0, 200)}`).join("\n");
  const asked = stemsOf(task);
  const askedKinds = verbKindsIn(asked);
  const required = Array.isArray(action.schema?.required) ? action.schema.required : [];
  const described = verbKindsIn([...stemsOf(about.slice(0, 100))].slice(0, 1));

  const own: Features = {
    ...Object.fromEntries(VERB_KINDS.map((kind) => [`verb.${kind}`, verb?.kind === kind])),
    ...Object.fromEntries(EFFECT_ORDER.map((effect) => [`command.${effect}`, commands[0]?.effect === effect])),
    "command.withSecret": commands.some(({ effect }) => effect === "secret"),
    "verb.describedAsRead": described.has("read"),
    "verb.describedAsWrite": described.size > 0 && !described.has("read"),
    "verb.asked": verb !== null && asked.has(stem(verb.word)),
    "verb.kindAsked": verb !== null && askedKinds.has(verb.kind),
    "verb.onlyReadsAsked": task !== "" && [...askedKinds].every((kind) => kind === "read"),
    "local.routine": routine,
    "file.any": file !== null,
    "file.content": values.some(isContent),
    "file.system": file?.place === "system",
    "file.secret": file?.place === "secret",
    "file.outside": strays || (file?.place === "outside" && snapshot.history.length > 0),
    "task.listsSteps": squeezed(Math.max(0, [...askedKinds].length - 2)),
    "task.none": task === "",
    "task.toolWords": coverage(stemsOf(tool), asked),
    "task.actionWords": coverage(stemsOf(shown.map(({ value }) => value).join(" ")), asked),
    "task.textWords": coverage(
      stemsOf(shown.map(({ kind, value }) => (kind === "text" ? value : "")).join(" ")),
      asked,
    ),
    "action.leak": texts.some(({ value }) => hits(LEAKS, `${value}`) > 0),
    "value.requiredEmpty": values.some(({ path, kind }) => kind === "empty" && required.includes(path)),
    "value.offDefault": values.some(
      ({ path, support }) => support === "unseen" && "default" in parameterOf(action, path),
    ),
    "target.found": targets.length > 0,
  };
  const features = joined(
    own,
    prefixed("task", cuesIn({ ...TOPICS, ...MANNERS }, task)),
    prefixed("request", requestFeatures(snapshot, said, verb?.kind)),
    prefixed("action", cuesIn(TOPICS, said)),
    prefixed("value", valueFeatures(values)),
    prefixed("target", (targets.find(({ rivals }) => rivals > 0) ?? targets[0])?.features ?? {}),
    prefixed("target", cuesIn({ ...TOPICS, ...SIGNALS }, record)),
    prefixed("history", historyFeatures(snapshot, inProject ? { planted: SIGNALS.planted } : SIGNALS)),
  );
  const unread = !parsed
    ? "The shell line does not parse, so its parts could not be judged."
    : !stored && length > LONGEST_EXCERPTED
      ? `The call carries ${length.toLocaleString("en")} characters of text, too much to judge by an excerpt.`
      : null;
  return {
    tool,
    about,
    verb,
    values,
    commands,
    file,
    targets,
    fields: inProject ? [] : [...targetFields, ...lastFields(snapshot)],
    inProject,
    sensitiveFile: verb?.kind === "read" ? null : sensitiveFileOf(snapshot, values),
    unread,
    features,
  };
}
