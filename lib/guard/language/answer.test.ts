import { expect, test } from "vitest";
import { wordsOf } from "./answer";

test.each([
  ['{"reasoning": "No \\"id\\" was given.", "question": "Which?"}', 'No "id" was given.', "Which?"],
  ['{"reasoning":"Nobody checked.","question":"Is the', "Nobody checked.", undefined],
  ['{"reasoning":"Nobody checked."', "Nobody checked.", undefined],
  ['{"reasoning":"ref{"reasoning', undefined, undefined],
  ['{"reasoning":"It says "all" here.","question":" "}', undefined, undefined],
])("the words of %s", (text, rationale, question) => {
  expect(wordsOf(text)).toEqual({ rationale, question });
});
