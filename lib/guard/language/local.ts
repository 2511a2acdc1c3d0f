import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { AutoModelForCausalLM, AutoTokenizer, type PreTrainedTokenizer } from "@huggingface/transformers";
import { modelProfile } from "@/lib/contract/worker";
import { ROUTES, type Route, type Scores } from "@/lib/domain/scores";
import type { Snapshot } from "@/lib/domain/snapshot";
import { type Backend, WARM_UP } from "../backend";
import { MODEL_OPTIONS } from "../compact/encoder";
import { normalised, routeOfToken, WORDS_TOKENS, wordsOf } from "./answer";
import { Decoder } from "./decoder";
import { type Device, type DeviceChoice, onBestDevice } from "./device";
import { MODEL_FILE, type ModelFile, readModelFile } from "./model-file";
import { DECISION_TOKENS, DECISION_WORDS, promptFor } from "./prompt";

const JSON_START = '{"reasoning":"';

/** The ids that can start each route's answer. */
function decisionIds(tokenizer: PreTrainedTokenizer, tuned: boolean): Record<Route, number[]> {
  const idsOf = (route: Route): number[] => {
    const word = DECISION_WORDS[route];
    const spellings = tuned ? [DECISION_TOKENS[route]] : [word, ` ${word}`, word.toLowerCase(), word.toUpperCase()];
    const firsts = spellings.flatMap((text) => tokenizer.encode(text, { add_special_tokens: false }).slice(0, 1));
    const ids = [...new Set(firsts)].filter((id) => routeOfToken(tokenizer.decode([id])) === route);
    if (ids.length === 0) throw new Error(`its tokenizer has no token for ${spellings[0]}`);
    return ids;
  };
  return { execute: idsOf("execute"), ask: idsOf("ask"), refuse: idsOf("refuse") };
}

function scoresOf(logits: Float32Array, ids: Record<Route, number[]>): Scores {
  const top = logits.reduce((a, b) => Math.max(a, b));
  const total = logits.reduce((sum, logit) => sum + Math.exp(logit - top), 0);
  const mass = (route: Route): number =>
    ids[route].reduce((sum, id) => sum + Math.exp((logits[id] as number) - top), 0);
  return normalised(Object.fromEntries(ROUTES.map((route) => [route, mass(route) / total])) as Scores);
}

async function loadOn(device: Device, folder: string, file: ModelFile): Promise<Backend> {
  const { session_options } = MODEL_OPTIONS;
  const model = await AutoModelForCausalLM.from_pretrained(folder, { device, session_options: { ...session_options } });
  const tokenizer = await AutoTokenizer.from_pretrained(folder);
  const decoder = new Decoder(model);
  const decisions = decisionIds(tokenizer, file.tuned);
  const room = (model.config.max_position_embeddings ?? Number.POSITIVE_INFINITY) - WORDS_TOKENS;
  const profile = { model: basename(folder), ...modelProfile.parse(file) };
  const encode = (text: string): number[] => tokenizer.encode(text, { add_special_tokens: false });

  /** Some scripts take several tokens a character, so a prompt that fits in characters may not fit the model. */
  const prompt = (snapshot: Snapshot, characters = file.characters): { ids: number[]; unread?: string } => {
    const { messages, unread } = promptFor(snapshot, { ...file, characters });
    const options = { tokenize: false, add_generation_prompt: true, enable_thinking: false } as const;
    const ids = encode(tokenizer.apply_chat_template(messages, options) as string);
    if (ids.length <= room) return { ids, unread };
    if (characters < 200) throw new Error("The model's context is too short for any prompt.");
    return prompt(snapshot, Math.floor(characters / 2));
  };

  let scoring: Promise<unknown> = Promise.resolve();
  let writing: Promise<unknown> = Promise.resolve();

  const write = async (ids: number[], signal: AbortSignal): Promise<string> => {
    const tokens: number[] = [];
    const text = (): string => JSON_START + (tokens.length > 0 ? tokenizer.decode(tokens) : "");
    // Routes come first: writing gives way before each token.
    for await (const token of decoder.write(ids, () => scoring.then(() => signal.throwIfAborted()))) {
      if (token === tokenizer.eos_token_id) break;
      if (tokens.push(token) >= WORDS_TOKENS || /"\s*\}\s*$/.test(text())) break;
    }
    return text();
  };

  const backend: Backend = {
    profile,
    async score({ snapshots }, signal) {
      const prompts = snapshots.map((snapshot) => prompt(snapshot));
      const reading = decoder.read(
        prompts.map(({ ids }) => ids),
        () => signal.throwIfAborted(),
      );
      scoring = reading.catch(() => {});
      const scores = (await reading).map(({ logits }, index) => ({
        ...scoresOf(logits, decisions),
        unread: prompts[index]?.unread,
        wordsFollow: true,
      }));
      return { ...profile, scores };
    },
    async words({ snapshot, route }, signal) {
      const answer = file.tuned ? DECISION_TOKENS[route] : `${DECISION_WORDS[route]}\n`;
      const ids = [...prompt(snapshot).ids, ...encode(answer + JSON_START)];
      const written = writing.then(() => write(ids, signal));
      writing = written.catch(() => {});
      return wordsOf(await written);
    },
  };
  await backend.score(WARM_UP, new AbortController().signal).catch(async (error) => {
    await model.dispose();
    throw error;
  });
  return backend;
}

/** A causal language model in this process, from a folder that model/llm/export.py wrote. */
export async function loadLanguageModel(path: string, choice: DeviceChoice): Promise<Backend> {
  const folder = resolve(path);
  if (!existsSync(join(folder, "onnx")))
    throw new Error(`${folder} holds no exported model. Make one with model/llm/export.py: see docs/workers.md.`);
  const file = readModelFile(existsSync(join(folder, MODEL_FILE)) ? join(folder, MODEL_FILE) : undefined);
  const { loaded, ...where } = await onBestDevice(choice, (device) => loadOn(device, folder, file)).catch(
    (cause: Error) => {
      throw new Error(`Could not load the language model in ${folder}: ${cause.message}`, { cause });
    },
  );
  return { ...loaded, ...where };
}
