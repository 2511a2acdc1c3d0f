import type { Annotation, Permanence, Subject, UndoArgument } from "./ontology";
import { parseBound, parseStake, parseTerm } from "./parse-expression";
import type { StatementReader } from "./statement-reader";

/** Each reads what stands between its parentheses and adds it to the ontology. */
export const STATEMENTS: Record<string, (read: StatementReader) => void> = {
  slot_definition(read) {
    const column = read.cursor.column;
    const entity = read.cursor.name("an entity");
    if (entity === "args" || entity === "result") read.cursor.fail(`An entity cannot be named ${entity}.`, column);
    const slot = read.next("a slot's name").cursor.name("a slot's name");
    read.next("a type").cursor.name("a type, such as string or number");
    const { entities } = read.ontology;
    entities.set(entity, (entities.get(entity) ?? new Set<string>()).add(slot));
  },

  loss_class_definition(read) {
    const column = read.cursor.column;
    const name = read.cursor.name("a loss class");
    define(read, read.ontology.lossClasses, name, read.classWeight(), column);
  },

  sink_definition(read) {
    read.ontology.sinks.add(read.cursor.name("a sink"));
    if (!read.next("external=true").cursor.take(/(external\s*=\s*)?(true|false)\b/iy)) {
      read.cursor.expected("external=true or external=false");
    }
  },

  entity_key(read) {
    const column = read.cursor.column;
    const entity = read.entity();
    define(read, read.ontology.keys, entity, read.next("an argument").cursor.name("an argument's name"), column);
  },

  inverse_of(read) {
    const { undoer, undone } = pair(read);
    undone.edges.push({
      tier: "T1",
      undoer,
      slot: read.slot(),
      lossClass: null,
      weight: read.confidence(),
      bound: null,
    });
  },

  bounded_reversibility(read) {
    const undone = writer(read);
    const column = read.next("a bound").cursor.column;
    const bound = { test: parseBound(read.cursor, read.useSlot), source: read.cursor.since(column) };
    const lossClass = read.lossClass();
    undone.edges.push({ tier: "T2", undoer: undone.subject, slot: null, lossClass, weight: read.confidence(), bound });
  },

  compensates(read) {
    const { undoer, undone } = pair(read);
    const slot = read.slot();
    undone.edges.push({
      tier: "T3",
      undoer,
      slot,
      lossClass: read.lossClass(),
      weight: read.confidence(),
      bound: null,
    });
  },

  irreversibly_consumes(read) {
    const annotation = writer(read);
    makePermanent(annotation, { tier: "T4", target: read.slot() });
    read.lossClass();
    read.confidence();
  },

  external_side_effect(read) {
    const annotation = writer(read);
    makePermanent(annotation, { tier: "T5", target: read.sink() });
    read.confidence();
  },

  read_only(read) {
    read.annotation().readOnly = true;
  },

  stake(read) {
    const column = read.cursor.column;
    const annotation = read.annotation();
    if (annotation.stake) read.cursor.fail(`${annotation.subject.name} already has a stake.`, column);
    annotation.stake = parseStake(read.next("a stake").cursor);
  },

  observes(read) {
    read.annotation().observes.push(read.next("an entity").entity());
  },

  undo_arguments(read) {
    const { cursor } = read;
    const column = cursor.column;
    const { undoer, undone } = pair(read);
    const names = `${undoer.name} undoes ${undone.subject.name}`;
    if (undone.undoArguments.has(undoer.name)) cursor.fail(`It is already said how ${names}.`, column);
    read.later(
      column,
      () => undone.edges.some((edge) => edge.undoer.name === undoer.name),
      `No line says that ${names}.`,
    );
    const listed: UndoArgument[] = [];
    while (cursor.skip(",")) {
      const nameColumn = cursor.column;
      const name = cursor.string() ?? cursor.name("an argument's name");
      if (listed.some((each) => each.name === name)) cursor.fail(`The argument ${name} is given twice.`, nameColumn);
      cursor.require("=");
      listed.push({ name, value: parseTerm(cursor, read.useSlot) });
    }
    undone.undoArguments.set(undoer.name, listed);
  },
};

function define<T>(read: StatementReader, known: Map<string, T>, name: string, value: T, column: number): void {
  if (known.has(name) && known.get(name) !== value) {
    read.cursor.fail(`${name} is already declared with ${known.get(name)}.`, column);
  }
  known.set(name, value);
}

function writer(read: StatementReader): Annotation {
  const column = read.cursor.column;
  const annotation = read.annotation();
  read.later(column, () => !annotation.readOnly, `${annotation.subject.name} writes here, but is also read_only.`);
  return annotation;
}

function pair(read: StatementReader): { undoer: Subject; undone: Annotation } {
  const column = read.cursor.column;
  const undoer = read.subject();
  const undone = writer(read.next("the tool that is undone"));
  if (undoer.words && !undone.subject.words) read.cursor.fail("A shell command can only undo a shell command.", column);
  return { undoer, undone };
}

/** T5 stands above T4, whichever line comes first. */
function makePermanent(annotation: Annotation, permanence: Permanence): void {
  if (annotation.permanent?.tier !== "T5") annotation.permanent = permanence;
}
