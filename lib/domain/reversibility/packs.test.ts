import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import packs from "@/ontologies/packs.json";
import { assess } from "./assess";
import { parseOntology } from "./parse";

const of = (pack, tool, args = {}, state = {}) =>
  assess(parseOntology(readFileSync(`ontologies/${pack}.onto`, "utf8")), [{ tool, args }], state, new Date(0));

test("every pack is listed", () => {
  const files = readdirSync("ontologies").filter((name) => name.endsWith(".onto"));
  expect(packs.map(({ name }) => `${name}.onto`).sort()).toEqual(files.sort());
});

test.each([
  ["tau2-airline", "update_reservation_baggages", "T2", 0.99],
  ["tau2-airline", "update_reservation_flights", "T3", 0.855],
  ["tau2-airline", "cancel_reservation", "T3", 0.81],
  ["tau2-airline", "send_certificate", "T5", 0],
  ["tau2-retail", "return_delivered_order_items", "T5", 0],
  ["tau2-telecom", "suspend_line", "T1", 1],
  ["payments", "create_charge", "T3", 0.81],
  ["github", "mcp__github__merge_pull_request", "T4", 0],
  ["mail", "send_email", "T5", 0],
])("%s: %s is %s", (pack, tool, tier, phi) => {
  expect(of(pack, tool)).toMatchObject({ tier, phi });
});

test("an undo goes to the same MCP server", () => {
  expect(of("mail", "mcp__mail__add_label").undo[0].tool).toBe("mcp__mail__remove_label");
});

test.each([
  ["git status && ls", "read"],
  ["git add . && git commit -m 'Fix it'", "T1"],
  ["git restore --staged a", "T1"],
  ["git restore --staged --worktree a", "T4"],
  ["git checkout -- a", "T4"],
  ["npm test", "provisional"],
  ["npm test && rm -rf build", "T4"],
  ["git push origin main --force", "T5"],
  ["git -C repo push", "T5"],
  ["bash -c 'rm -rf build'", "T4"],
])("coding: %s is %s", (command, tier) => {
  expect(of("coding", "Bash", { command }).tier).toBe(tier);
});

test.each([
  ['git commit -m "$(cat message)"', 0],
  ["git add *.ts", 1],
  ["cd lib && git commit -m x", 1],
])("coding: the undo of %s lacks %d things", (command, count) => {
  expect(of("coding", "Bash", { command }).undo[0].missing).toHaveLength(count);
});
