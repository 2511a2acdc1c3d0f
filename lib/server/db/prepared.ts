/**
 * Inserts, look-ups by id and statements marked `-- prepared` are planned once a connection. The rest are planned for
 * their values: one plan would not suit every period or search.
 */
const REUSABLE = /^\s*(INSERT INTO|-- prepared)|\."id" (= \$\d+|IN \(\$1\))/;
/** An insert of several rows has a text for each number of rows, so there must be a bound. */
const MOST = { statements: 300, characters: 8_000 };

const names = new Map<string, string>();

/** The name under which to prepare a statement, or PostgreSQL's empty name, which keeps nothing. */
export function statementName(sql: string): string {
  const known = names.get(sql);
  if (known) return known;
  if (names.size >= MOST.statements || sql.length > MOST.characters || !REUSABLE.test(sql)) return "";
  const name = `sayso_${names.size}`;
  names.set(sql, name);
  return name;
}
