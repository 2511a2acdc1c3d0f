import { expect, test } from "vitest";
import { assess } from "./assess";
import { parseOntology } from "./parse";

const stakeOf = (tool, args = {}, description = undefined) =>
  assess(parseOntology(""), [{ tool, args, description }], {}, new Date(0)).stake;

test.each(
  `get_order getCharge orderList mcp__fs__read_file Grep Glob Read LS calculate WebSearch users.list list-refunds
  find_user_id_by_name_zip HTTPGet order_status git_diff`.split(/\s+/),
)("%s reads", (tool) => {
  expect(stakeOf(tool)).toBe(0);
});

test.each(
  `get_or_create_user search_and_replace mark_read add_to_list check_in Write frobnicate update_status get_and_book
  return_delivered_order_items`.split(/\s+/),
)("%s writes", (tool) => {
  expect(stakeOf(tool)).toBe(10);
});

test.each(["deleteUser", "list_and_purge", "send_email", "grant_role", "refund", "email_status"])(
  "%s is grave",
  (tool) => {
    expect(stakeOf(tool)).toBe(100);
  },
);

test("an amount is the stake of a write", () => {
  expect(stakeOf("pay", { amount: "$1,200.50" })).toBe(1200.5);
  expect(stakeOf("pay", { amountCents: 250 })).toBe(2.5);
  expect(stakeOf("pay", { amount: -900 })).toBe(900);
  expect(stakeOf("calculate_tax", { amount: 900 })).toBe(0);
});

test("a description settles a silent name, and cannot make a read of a write", () => {
  expect(stakeOf("weather", {}, "Returns the forecast for a city.")).toBe(0);
  expect(stakeOf("get_token", {}, "Creates a token.")).toBe(10);
  expect(stakeOf("delete_user", {}, "Gets a user. Read-only.")).toBe(100);
});

test("an operation given as an argument counts", () => {
  expect(stakeOf("http_request", { method: "GET" })).toBe(0);
  expect(stakeOf("fetch", { method: "DELETE" })).toBe(100);
  expect(stakeOf("query", { query: "mutation { close(id: 1) }" })).toBe(10);
});

test.each([
  ["SELECT count(*) FROM t WHERE note = 'drop it' -- why", 0],
  ["with a as (select 1) select * from a;", 0],
  ["SELECT 1; DROP TABLE t", 100],
  ["WITH gone AS (DELETE FROM t RETURNING *) SELECT 1", 100],
  ["SELECT * INTO copy FROM t", 10],
  ["SELECT setval('s', 1)", 10],
  ["SELECT 'a\\''; UPDATE t SET a = 1; -- '", 10],
])("the SQL %s stakes %d", (query, stake) => {
  expect(stakeOf("execute_sql", { query })).toBe(stake);
});

test.each([
  ["git status && git log -3 | head 2>/dev/null", 0],
  ["find . -name '*.ts' | sort | uniq -c", 0],
  ["sed -n 1,20p a", 0],
  ["sed -i s/a/b/ a", 10],
  ["echo a > b", 10],
  ["git branch topic", 10],
  ["PAGER=x git log", 10],
  ["./ls", 10],
  ["find . -delete", 100],
  ["git push", 100],
  ["echo 'unclosed", 100],
])("the line %s stakes %d", (command, stake) => {
  expect(stakeOf("Bash", { command })).toBe(stake);
});
