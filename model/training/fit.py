"""Trains the guard on prepared examples and writes its weights. `npm run train` runs it."""

import argparse
import base64
import hashlib
import json
import math
import sys
from pathlib import Path
from typing import Any

from torch import Tensor

import examples
from calibrate import REFUSE_CEILING, Blend, calibrate, presets
from errors import write_errors
from export import READER_FILE, export, exported_features, read_exported, write_samples
from fine_tune import Plan, fine_tune
from losses import summary
from reader import BASE_MODEL
from run_state import MOST_KEPT, RUN_FEATURES, conformal_threshold, runs_of, train_run_state
from sketch import Judge, logits_of, train_sketch
from vocabulary import load_vocabulary


def layer(weight: Tensor, bias: Tensor) -> dict[str, str]:
    parts = {"weight": weight, "bias": bias}
    return {
        name: base64.b64encode(part.detach().numpy().astype("<f4").tobytes()).decode() for name, part in parts.items()
    }


def judge_weights(judge: Judge, blend: Blend) -> dict[str, Any]:
    return {
        "features": judge.inputs.names,
        "hidden": layer(judge.hidden_weight(), judge.hidden.bias),
        "output": layer(judge.output.weight, judge.output.bias),
        "evidence": blend.evidence,
        "blend": layer(*blend.layer()),
    }


def main(prepared: Path, out: Path, plan: Plan, keep_reader: bool) -> None:
    data = examples.load(prepared)
    out.mkdir(parents=True, exist_ok=True)
    if plan.epochs > 0 and not keep_reader:
        vocabulary = load_vocabulary(plan.base)
        export(fine_tune(data, plan, vocabulary), vocabulary, data, out)
    sketch = train_sketch(data)
    members = [logits_of(sketch, data)]
    weights: dict[str, Any] = {"triggers": data.triggers}
    digest = hashlib.sha256()
    if plan.epochs > 0:
        members.append(read_exported(data, out))
        write_samples(data, out, prepared / "tokens.json")
        weights["readerFeatures"] = exported_features(out)
        digest.update((out / READER_FILE).read_bytes())
    action, note, routes = calibrate(data, members)
    print(f"Validation: {summary(routes, data.validation)}", file=sys.stderr)
    write_errors(data, routes, prepared / "errors.txt")
    weights |= {"action": judge_weights(sketch.action, action), "note": judge_weights(sketch.note, note)}
    # The reader knows its training rows by heart, so the cell learns from the small network's less certain guesses.
    run = train_run_state(runs_of(data, data.train, members[0][0][:, -1].sigmoid()))
    unseen_runs = runs_of(
        data, data.validation, action(list(range(len(data.actions.briefs)))).detach()[:, -1].sigmoid()
    )
    parts = {"gate": run.gate, "candidate": run.candidate, "heads": run.heads}
    cell = {name: layer(part.weight, part.bias) for name, part in parts.items()}
    weights["run"] = {"features": RUN_FEATURES, "mostKept": MOST_KEPT, **cell}
    digest.update(json.dumps(weights).encode())
    profile = {
        "model": f"compact-{digest.hexdigest()[:8]}",
        "presets": presets(routes, data.validation),
        "refuseCeiling": REFUSE_CEILING,
        "prefixThreshold": conformal_threshold(run, unseen_runs),
    }
    (out / "heads.json").write_text(json.dumps({"profile": profile, **weights}, indent=1) + "\n")
    print(json.dumps(profile))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prepared", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--epochs", type=float, required=True, help="of fine-tuning; 0 leaves the reader out")
    parser.add_argument("--keep-reader", action="store_true", help="refit the rest around the reader that is in OUT")
    parser.add_argument("--minutes", type=float, default=math.inf, help="after which fine-tuning ends in any case")
    parser.add_argument(
        "--base", default=BASE_MODEL, help="a BERT or DeBERTa encoder, by its name on Hugging Face or its folder"
    )
    parser.add_argument("--checkpoint", type=Path, help="to go on from, if it exists, and to save to")
    given = parser.parse_args()
    main(given.prepared, given.out, Plan(given.epochs, given.minutes, given.base, given.checkpoint), given.keep_reader)
