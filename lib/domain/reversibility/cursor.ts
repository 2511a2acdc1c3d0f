import { OntologyError } from "./ontology";

const SPACE = /\s*/y;
const NAME = /[\p{L}_][\p{L}\p{M}\p{N}_-]*/uy;
const NUMBER = /-?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?/iy;
const STRING = /"([^"\\]|\\.)*"/y;
const NEXT = /[\p{L}\p{N}_.]{1,30}|./suy;

/** Reads one line from left to right, and knows where it stands when something is wrong. */
export class Cursor {
  private at = 0;

  constructor(
    private readonly text: string,
    readonly line: number,
  ) {}

  /** Where the next token starts, counted from 1. */
  get column(): number {
    SPACE.lastIndex = this.at;
    SPACE.test(this.text);
    this.at = SPACE.lastIndex;
    return this.at + 1;
  }

  get atEnd(): boolean {
    return this.column > this.text.length || this.text[this.at] === "#";
  }

  since(column: number): string {
    return this.text.slice(column - 1, this.at).trim();
  }

  fail(message: string, column: number = this.column): never {
    throw new OntologyError(message, this.line, column);
  }

  expected(what: string): never {
    const column = this.column;
    const found = this.atEnd ? "the end of the line" : JSON.stringify(this.take(NEXT));
    return this.fail(`Expected ${what}, but found ${found}.`, column);
  }

  /** Consumes a match of a sticky pattern, if there is one. */
  take(pattern: RegExp): string | null {
    pattern.lastIndex = this.column - 1;
    const match = pattern.exec(this.text);
    if (!match) return null;
    this.at = pattern.lastIndex;
    return match[0];
  }

  skip(symbol: string): boolean {
    if (!this.text.startsWith(symbol, this.column - 1)) return false;
    this.at += symbol.length;
    return true;
  }

  require(symbol: string): void {
    if (!this.skip(symbol)) this.expected(`"${symbol}"`);
  }

  name(what: string): string {
    return this.take(NAME) ?? this.expected(what);
  }

  number(): number | null {
    const column = this.column;
    const text = this.take(NUMBER);
    if (text === null) return null;
    return Number.isFinite(Number(text)) ? Number(text) : this.fail("This number is too large.", column);
  }

  string(): string | null {
    const column = this.column;
    if (/['‘“]/.test(this.text[this.at] ?? "")) this.fail('Strings take straight double quotes, as in "pending".');
    if (this.text[this.at] !== '"') return null;
    const text = this.take(STRING) ?? this.fail("This string has no closing quote.");
    try {
      return JSON.parse(text) as string;
    } catch {
      return this.fail("This string holds an unknown escape or a control character.", column);
    }
  }
}
