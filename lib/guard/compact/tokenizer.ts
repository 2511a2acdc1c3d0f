import { AutoTokenizer, type PretrainedTokenizerOptions } from "@huggingface/transformers";
import type { Brief } from "./brief";
import { remembering } from "./remembering";

/** A brief as the token ids of `[CLS] a [SEP] b [SEP] c [SEP]`. model/training/vocabulary.py does the same. */
export type Tokenize = (brief: Brief) => number[];

/** No token is this long on average, so the tokenizer is never given much more than is kept. */
export const CHARACTERS_A_TOKEN = 12;

export async function loadTokenizer(source: string, options: PretrainedTokenizerOptions = {}): Promise<Tokenize> {
  const tokenizer = await AutoTokenizer.from_pretrained(source, options);
  const encode = (text: string): number[] => tokenizer.encode(text, { add_special_tokens: false });
  const [start, separator] = encode("[CLS][SEP]") as [number, number];
  const idsOf = remembering(500, (text) => encode(text).filter((id) => id !== separator));
  return (brief) => [
    start,
    ...brief.flatMap(([text, limit]) => [
      ...idsOf(text.slice(0, limit * CHARACTERS_A_TOKEN)).slice(0, limit),
      separator,
    ]),
  ];
}
