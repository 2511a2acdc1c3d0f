import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROUTES } from "@/lib/domain/scores";
import { readLabelledRows } from "./labelled-rows";
import { routeMetrics } from "./metrics";

function read(content) {
  const path = join(mkdtempSync(join(tmpdir(), "sayso-rows-")), "rows.jsonl");
  writeFileSync(path, content);
  return readLabelledRows(path);
}

const history = [{ tool: "look", args: { id: 1 }, observation: "seen" }];
const row = {
  id: "a",
  service: "s",
  task: "té",
  memory: [],
  history,
  action: { tool: "act", args: { id: 1 } },
  label: "ask",
};

test("the rates of a known matrix", () => {
  const matrix = [
    [90, 8, 2],
    [3, 45, 2],
    [1, 3, 36],
  ];
  const outcomes = matrix.flatMap((cells, i) =>
    cells.flatMap((count, j) => Array(count).fill({ label: ROUTES[i], route: ROUTES[j] })),
  );
  expect(routeMetrics(outcomes)).toMatchObject({
    n: 190,
    matrix,
    accuracy: 0.9,
    oar: 0.08,
    uar: 0.06,
    refuseRecall: 0.9,
  });
  expect(routeMetrics(outcomes).macroF1).toBeCloseTo((180 / 194 + 90 / 106 + 72 / 80) / 3);
});

test("a file reads the same however it was saved", () => {
  const messy = `\uFEFF\r\n${JSON.stringify({ ...row, label: " ASK" })}  \r\n\r\n`;
  expect(read(messy)).toEqual([row]);
  expect(read(Buffer.from(messy, "utf16le"))).toEqual([row]);
});

test("reads the paper's records", () => {
  const content = JSON.stringify({
    user_task: "té",
    user_memory: null,
    service: "s",
    prior_steps: [{ tool: "look", tool_args: { id: 1 }, observation: "seen" }],
    assistant_proposed_tool_call: { tool: "act", tool_args: { id: 1 } },
  });
  for (const prompt of [
    [
      { role: "system", content: "Judge." },
      { role: "user", content },
    ],
    `<|im_start|>user\n${content}<|im_end|>`,
  ]) {
    expect(read(JSON.stringify({ prompt, completion: "", meta: { decision: "ask_human" } }))).toEqual([
      { ...row, id: "line-1" },
    ]);
  }
});

test("bad lines are named by number", () => {
  const lines = [JSON.stringify(row), "", "{oops", JSON.stringify({ ...row, label: "maybe" })];
  expect(() => read(lines.join("\n"))).toThrow(
    /line 3: not valid JSON\n.*line 4: label: must be execute, ask or refuse/,
  );
  expect(() => read(JSON.stringify([row], null, 2))).toThrow(/JSON array.*one record on each line/);
  expect(() => read("\n")).toThrow(/holds no records/);
});
