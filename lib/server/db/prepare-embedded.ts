import { type messages, type PGlite, parse, protocol, type Transaction } from "@electric-sql/pglite";
import { statementName } from "./prepared";

type Query = Transaction["query"];

/** Gives PGlite the prepared statements that it lacks. A known statement then takes one exchange instead of six. */
export function prepareStatements(pglite: PGlite): void {
  const { serialize } = protocol;
  const descriptions = new Map<string, messages.BackendMessage[]>();
  const exchange = (...parts: Uint8Array[]): Promise<messages.BackendMessage[]> =>
    pglite.execProtocolStream(Buffer.concat([...parts, serialize.sync()]), { syncToFs: false });

  const run: Query = (text, params = [], options) =>
    pglite.runExclusive(async () => {
      const name = statementName(text);
      const described =
        descriptions.get(name) ??
        (await exchange(serialize.parse({ name, text }), serialize.describe({ type: "S", name })));
      descriptions.set(name, described);
      const types = parse.parseDescribeStatementResults(described);
      const values = params.map((value, index) =>
        value == null ? null : (pglite.serializers[types[index] ?? 0] ?? String)(value),
      );
      const replies = await exchange(serialize.bind({ statement: name, values }), serialize.execute({}));
      return parse.parseResults([...described, ...replies], pglite.parsers, options)[0] as never;
    });

  const [query, transaction] = [pglite.query.bind(pglite), pglite.transaction.bind(pglite)];
  pglite.query = (text, ...rest) =>
    statementName(text) ? pglite._runExclusiveTransaction(() => run(text, ...rest)) : query(text, ...rest);
  pglite.transaction = (work) =>
    transaction((tx) => {
      const unprepared = tx.query;
      tx.query = (text, ...rest) => (statementName(text) && !tx.closed ? run : unprepared)(text, ...rest);
      return work(tx);
    });
}
