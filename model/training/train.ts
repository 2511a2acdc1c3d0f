// Reproduces model/weights from the corpus. `--smoke` runs the whole chain on a few files, into a temporary folder.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { loadCompactGuard } from "@/lib/guard/compact";
import type { Brief } from "@/lib/guard/compact/brief";
import { loadTokenizer } from "@/lib/guard/compact/tokenizer";
import { packagePath } from "@/lib/guard/package-path";
import { readCorpus } from "./corpus-rows";
import { prepare } from "./prepare";

const EPOCHS = "4";
const SMOKE = { services: ["paylane", "code-agent", "parcelgo"], epochs: "0.2" };

const { values: options } = parseArgs({
  options: {
    smoke: { type: "boolean" },
    ablate: { type: "boolean" },
    out: { type: "string" },
    epochs: { type: "string" },
    minutes: { type: "string" },
    base: { type: "string" },
    checkpoint: { type: "string" },
    work: { type: "string" },
    "keep-reader": { type: "boolean" },
  },
});

function run(program: string, ...args: string[]): void {
  // Without these, glibc hands each large tensor back to the system, and training is a fifth slower.
  const env = { ...process.env, MALLOC_MMAP_THRESHOLD_: "1000000000", MALLOC_TRIM_THRESHOLD_: "4000000000" };
  execFileSync(program, args, { stdio: "inherit", env: { ...env, ONEDNN_PRIMITIVE_CACHE_CAPACITY: "16384" } });
}

/** `PYTHON` names an interpreter that has the requirements. Without it they are installed into model/.venv. */
function python(): string {
  if (process.env.PYTHON) return process.env.PYTHON;
  const interpreter = packagePath("model", ".venv", "bin", "python");
  if (!existsSync(interpreter)) run("python3", "-m", "venv", packagePath("model", ".venv"));
  run(
    interpreter,
    "-m",
    "pip",
    "install",
    "--quiet",
    "--no-compile",
    "-r",
    packagePath("model", "training", "requirements.txt"),
  );
  return interpreter;
}

/** Training and serving each have a tokenizer, and a difference between them would show only as a worse model. */
async function checkTokens(folder: string, samples: string): Promise<void> {
  const tokenize = await loadTokenizer(folder);
  const expected = JSON.parse(readFileSync(samples, "utf8")) as [Brief, number[]][];
  const [brief] = expected.find(([brief, ids]) => `${tokenize(brief)}` !== `${ids}`) ?? [];
  if (brief) throw new Error(`The guard and its training split this differently: ${JSON.stringify(brief)}`);
}

async function train(interpreter: string, scratch: string): Promise<void> {
  const folder = resolve(options.out ?? (options.smoke ? join(scratch, "weights") : packagePath("model", "weights")));
  const corpus = readCorpus(options.smoke ? SMOKE.services : undefined);
  await prepare(corpus, scratch);
  const script = packagePath("model", "training", options.ablate ? "ablate.py" : "fit.py");
  const epochs = options.epochs ?? (options.smoke ? SMOKE.epochs : EPOCHS);
  const fitting = [
    `--epochs=${epochs}`,
    ...(["minutes", "base", "checkpoint"] as const).flatMap((name) =>
      options[name] ? `--${name}=${options[name]}` : [],
    ),
    ...(options["keep-reader"] ? ["--keep-reader"] : []),
  ];
  run(interpreter, script, scratch, folder, ...(options.ablate ? [] : fitting));

  if (!options.ablate && Number(epochs) > 0) await checkTokens(folder, join(scratch, "tokens.json"));
  const guard = await loadCompactGuard({ folder });
  const { scores } = await guard.score({ snapshots: corpus.slice(0, 20) });
  if (scores.some(({ execute, ask, refuse }) => !(Math.abs(execute + ask + refuse - 1) < 0.001))) {
    throw new Error("The trained guard gives scores that do not sum to 1.");
  }
  console.log(`${guard.profile.model} loads and scores.`);
}

const scratch = mkdtempSync(join(tmpdir(), "sayso-train-"));
await train(python(), options.work ?? scratch).finally(() => rmSync(scratch, { recursive: true, force: true }));
