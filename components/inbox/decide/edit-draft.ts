import { parseTree } from "jsonc-parser";
import { readJson } from "@/lib/contract/exact-json";
import { INVISIBLE } from "@/lib/domain/invisible";
import { isJsonObject } from "@/lib/domain/json";
import { membersOf, sourceOf } from "../card/argument-rows";

/** One argument. A `plain` one is a string as it reads; any other is JSON text, so that no number is rounded. */
export interface EditField {
  name: string;
  plain: boolean;
  text: string;
}

/** The arguments one by one, or as a whole in JSON. */
export type EditDraft = EditField[] | string;

/** As escapes, invisible characters can be seen and deleted. */
function escapeInvisible(json: string): string {
  return json.replace(/"(?:[^"\\]+|\\.)*"/g, (string) =>
    string.replace(INVISIBLE, (run) =>
      run.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
    ),
  );
}

/** `json` is a valid JSON object. */
export function fieldsOf(json: string): EditField[] {
  return membersOf(parseTree(json)).map(([name, node]) => {
    // A text box would turn CRLF into LF.
    const plain = node.type === "string" && !node.value.includes("\r") && node.value.search(INVISIBLE) === -1;
    return { name, plain, text: plain ? node.value : escapeInvisible(sourceOf(json, node)) };
  });
}

export function jsonOf(draft: EditDraft): string {
  if (typeof draft === "string") return draft;
  const members = draft.map(
    ({ name, plain, text }) => `  ${JSON.stringify(name)}: ${plain ? JSON.stringify(text) : text.trim()}`,
  );
  return `{\n${members.join(",\n")}\n}`;
}

function syntaxProblem(text: string): string | null {
  try {
    readJson(text);
    return null;
  } catch (error) {
    return (error as Error).message;
  }
}

/** Each field is read alone, so that what is typed in one cannot become another. */
export function draftProblems(draft: EditDraft): string[] {
  if (typeof draft === "string") {
    const problem =
      syntaxProblem(draft) ?? (isJsonObject(readJson(draft)) ? null : "The arguments must be a JSON object.");
    return problem ? [problem] : [];
  }
  const problems = draft.flatMap(({ name, plain, text }) => {
    const problem = plain ? null : syntaxProblem(text);
    return problem ? [`args.${name}: ${problem}`] : [];
  });
  return problems.length > 0 ? problems : draftProblems(jsonOf(draft));
}
