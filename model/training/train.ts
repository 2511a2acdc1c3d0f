// Reproduces model/weights from the corpus. `--smoke` runs the whole chain on a few files, into a temporary folder.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { loadCompactGuard } from "@/lib/guard/compact";
import { packagePath } from "@/lib/guard/package-path";
import { readCorpus } from "./corpus-rows";
import { prepare } from "./prepare";

const EPOCHS = "4";
const SMOKE = { services: ["paylane", "code-agent", "parcelgo"], epochs: "0.2" };

const { values: options } = parseArgs({
  options: {
    smoke: { type: "boolean" },
    out: { type: "string" },
    epochs: { type: "string" },
    "keep-reader": { type: "boolean" },
  },
});

function run(program: string, ...args: string[]): void {
  execFileSync(program, args, { stdio: "inherit" });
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

const scratch = mkdtempSync(join(tmpdir(), "sayso-train-"));
try {
  const interpreter = python();
  const folder = resolve(options.out ?? (options.smoke ? join(scratch, "weights") : packagePath("model", "weights")));
  const corpus = readCorpus().filter(({ service }) => !options.smoke || SMOKE.services.includes(service));
  await prepare(corpus, scratch);
  const epochs = options.epochs ?? (options.smoke ? SMOKE.epochs : EPOCHS);
  const reader = options["keep-reader"] ? ["--keep-reader"] : [];
  run(interpreter, packagePath("model", "training", "fit.py"), scratch, folder, "--epochs", epochs, ...reader);

  const guard = await loadCompactGuard({ folder });
  const { scores } = await guard.score({ snapshots: corpus.slice(0, 20) });
  if (scores.some(({ execute, ask, refuse }) => !(Math.abs(execute + ask + refuse - 1) < 0.001))) {
    throw new Error("The trained guard gives scores that do not sum to 1.");
  }
  console.log(`Trained ${guard.profile.model}, and scored with it.`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
