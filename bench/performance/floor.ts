// The least that any guard with a record could do: one encoder pass over the action's own text, one durable insert.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import pg from "pg";
import { loadEncoder } from "@/lib/guard/compact/encoder";
import { openEmbedded } from "@/lib/server/db/embedded";

const { DATABASE_URL, SAYSO_DATA = "" } = process.env;
const db: { query(sql: string, values?: unknown[]): Promise<unknown> } = DATABASE_URL
  ? new pg.Pool({ connectionString: DATABASE_URL })
  : await openEmbedded(SAYSO_DATA);
await db.query("CREATE TABLE floor (id serial PRIMARY KEY, action text, score real)");
const encoder = await loadEncoder();

let count = 0;
const server = createServer(async (request, response) => {
  const { tool, args } = JSON.parse(await text(request)).action;
  const action = `${tool} ${JSON.stringify(args)}`;
  // The count keeps the encoder from answering out of its cache.
  const [score] = await encoder.embed(`${count++} ${action}`);
  await db.query("INSERT INTO floor (action, score) VALUES ($1, $2)", [action, score]);
  response.end(JSON.stringify({ score }));
}).listen(0, "127.0.0.1", () => console.log(`running at http://127.0.0.1:${(server.address() as AddressInfo).port}`));
