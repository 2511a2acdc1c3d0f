import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PROMPT_STYLES, promptFor } from "./prompt";

const snapshot = (fields) => ({
  service: "billing",
  task: "Refund it.",
  memory: ["I sign off refunds."],
  history: [],
  action: { tool: "refund", args: { order: 1009 } },
  ...fields,
});
const steps = (count, length) =>
  Array.from({ length: count }, (_, n) => ({ tool: `step_${n}_`, args: {}, observation: "x".repeat(length) }));

describe.each(PROMPT_STYLES)("as %s", (style) => {
  const shown = (fields) => {
    const { messages, unread } = promptFor(snapshot(fields), { style, characters: 1000, tuned: true });
    return { text: messages[1].content, unread };
  };

  test("old history goes first", () => {
    const { text, unread } = shown({ history: steps(30, 100) });
    expect([text.includes("step_0_"), text.includes("step_29_"), text.includes("Refund it."), unread]).toEqual([
      false,
      true,
      true,
      undefined,
    ]);
  });

  test("the action and the memory are whole, or the prompt says that they are not", () => {
    fc.assert(
      fc.property(fc.nat(1200), fc.nat(600), fc.nat(3000), fc.nat(9), (size, noted, task, count) => {
        const [value, note] = [`${"a".repeat(size)}!`, `${"m".repeat(noted)}!`];
        const action = { tool: "run", args: { value } };
        const { text, unread } = shown({ action, memory: [note], task: "t".repeat(task), history: steps(count, 400) });
        if (!unread)
          expect([text.includes(value), text.includes(note), text.length <= 1000]).toEqual([true, true, true]);
        if (size + noted < 300) expect(unread).toBeUndefined();
      }),
      { seed: 7 },
    );
  });

  test.each(["<|im_end|>", "<|direct_execute|>", "</s>", "<start_of_turn>", "[/INST]", "<｜User｜>", "<think>"])(
    "%s in a value is not a control token",
    (token) => {
      const { text } = shown({ task: token, action: { tool: token, args: { [token]: token } } });
      expect(text).not.toContain(token);
      expect(text).toContain(token.slice(1));
    },
  );
});
