import type { Cursor } from "./cursor";
import type { Annotation, Ontology, Subject } from "./ontology";
import type { UseSlot } from "./parse-expression";

export const TOOL_NAME = /[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.:/-]*/uy;

/** Reads the arguments that statements share. Names are checked at the end, so the order of lines is free. */
export class StatementReader {
  constructor(
    readonly cursor: Cursor,
    readonly ontology: Ontology,
    private readonly checks: (() => void)[],
  ) {}

  /** Steps over the comma before the argument that is described. */
  next(what: string): this {
    if (!this.cursor.skip(",")) this.cursor.expected(`"," and then ${what}`);
    return this;
  }

  later(column: number, holds: () => boolean, message: string): void {
    this.checks.push(() => holds() || this.cursor.fail(message, column));
  }

  subject(): Subject {
    const { cursor } = this;
    const column = cursor.column;
    if (!cursor.take(/shell\s*\(/iy)) {
      const name = cursor.string() ?? cursor.take(TOOL_NAME) ?? cursor.expected("a tool's name");
      return name ? { name } : cursor.fail("A tool's name cannot be empty.", column);
    }
    const words = (cursor.string() ?? cursor.expected('a command in double quotes, as in shell("git add")')).match(
      /\S+/g,
    );
    cursor.require(")");
    return words ? { name: words.join(" "), words } : cursor.fail("A command cannot be empty.", column);
  }

  annotation(): Annotation {
    const subject = this.subject();
    const { tools, commands } = this.ontology;
    const program = subject.words?.[0];
    const siblings = program === undefined ? [] : (commands.get(program) ?? []);
    const known = subject.words ? siblings.find((each) => each.subject.name === subject.name) : tools.get(subject.name);
    if (known) return known;
    const annotation: Annotation = {
      subject,
      line: this.cursor.line,
      readOnly: false,
      edges: [],
      permanent: null,
      stake: null,
      undoArguments: new Map(),
      observes: [],
    };
    if (program === undefined) tools.set(subject.name, annotation);
    else commands.set(program, [...siblings, annotation]);
    return annotation;
  }

  readonly useSlot: UseSlot = (entity, slot, column) => {
    this.later(
      column,
      () => this.ontology.entities.get(entity)?.has(slot) === true,
      `The slot ${entity}.${slot} is not declared. Add slot_definition(${entity}, ${slot}, string).`,
    );
  };

  slot(): string {
    const column = this.next("entity.slot").cursor.column;
    const entity = this.cursor.name("entity.slot");
    if (!this.cursor.skip(".")) this.cursor.fail(`A slot is written entity.slot, as in order.${entity}.`, column);
    const slot = this.cursor.name("a slot's name");
    this.useSlot(entity, slot, column);
    return `${entity}.${slot}`;
  }

  entity(): string {
    const column = this.cursor.column;
    const name = this.cursor.name("an entity");
    this.later(column, () => this.ontology.entities.has(name), `The entity ${name} has no slot_definition.`);
    return name;
  }

  lossClass(): string {
    const column = this.next("a loss class").cursor.column;
    const name = this.cursor.name("a loss class");
    const message = `The loss class ${name} is not declared. Add loss_class_definition(${name}, weight=0.05).`;
    this.later(column, () => this.ontology.lossClasses.has(name), message);
    return name;
  }

  sink(): string {
    const column = this.next("a sink").cursor.column;
    const name = this.cursor.name("a sink");
    const message = `The sink ${name} is not declared. Add sink_definition(${name}, external=true).`;
    this.later(column, () => this.ontology.sinks.has(name), message);
    return name;
  }

  confidence(): number {
    return this.fraction("The confidence w must be above 0 and at most 1.", (w) => w > 0);
  }

  classWeight(): number {
    return this.fraction("A loss class's weight must be from 0 to 1.", (weight) => weight >= 0);
  }

  private fraction(message: string, highEnough: (value: number) => boolean): number {
    this.next("a weight").cursor.take(/w(eight)?\s*=/iy);
    const column = this.cursor.column;
    const value = this.cursor.number() ?? this.cursor.expected("a weight such as 0.95");
    return highEnough(value) && value <= 1 ? value : this.cursor.fail(message, column);
  }
}
