import { Cursor } from "./cursor";
import { type Ontology, OntologyError } from "./ontology";
import { StatementReader } from "./statement-reader";
import { STATEMENTS } from "./statements";

export { type Ontology, OntologyError };

export const MAX_ONTOLOGY_LENGTH = 500_000;
const MAX_LINE_LENGTH = 4000;

/** Throws an `OntologyError` for the first thing that is wrong. */
export function parseOntology(source: string): Ontology {
  const { ontology, errors } = checkOntology(source);
  if (errors[0]) throw errors[0];
  return ontology;
}

/** Every error, one a line at the most, in order. The ontology is of use only where there is none. */
export function checkOntology(source: string): { ontology: Ontology; errors: OntologyError[] } {
  const ontology: Ontology = {
    entities: new Map(),
    keys: new Map(),
    lossClasses: new Map(),
    sinks: new Set(),
    tools: new Map(),
    commands: new Map(),
  };
  if (source.length > MAX_ONTOLOGY_LENGTH) {
    return {
      ontology,
      errors: [new OntologyError(`An ontology holds at most ${MAX_ONTOLOGY_LENGTH} characters.`, 1, 1)],
    };
  }
  const errors = new Map<number, OntologyError>();
  const attempt = (step: () => void): void => {
    try {
      step();
    } catch (error) {
      if (!(error instanceof OntologyError)) throw error;
      if (!errors.has(error.line)) errors.set(error.line, error);
    }
  };
  const checks: (() => void)[] = [];
  for (const [index, text] of source
    .replace(/^\uFEFF/, "")
    .split(/\r\n?|\n/)
    .entries()) {
    attempt(() => readLine(text, new StatementReader(new Cursor(text, index + 1), ontology, checks)));
  }
  // A broken declaration would otherwise be blamed on every line that uses it.
  if (errors.size === 0) checks.forEach(attempt);
  return { ontology, errors: [...errors.values()] };
}

function readLine(text: string, read: StatementReader): void {
  const { cursor } = read;
  const unstorable = text.search(/[\0\p{Surrogate}]/u);
  if (unstorable >= 0) cursor.fail("This is not a character of UTF-8 text.", unstorable + 1);
  if (cursor.atEnd) return;
  if (text.length > MAX_LINE_LENGTH) cursor.fail(`A line holds at most ${MAX_LINE_LENGTH} characters.`);
  const column = cursor.column;
  const name = cursor.name("a statement").toLowerCase();
  if (!Object.hasOwn(STATEMENTS, name)) {
    cursor.fail(`"${name}" is not a statement. Use one of ${Object.keys(STATEMENTS).join(", ")}.`, column);
  }
  cursor.require("(");
  STATEMENTS[name]?.(read);
  cursor.require(")");
  if (!cursor.atEnd) cursor.expected("one statement a line");
}
