"""Trains the guard on prepared examples and writes its weights. `npm run train` runs it."""

import argparse
import base64
import hashlib
import json
import sys
from pathlib import Path
from typing import Any

import examples
from calibrate import REFUSE_CEILING, Blend, calibrate, presets
from fine_tune import READER_FILE, export, exported_features, fine_tune, read_validation
from losses import summary
from run_state import MOST_KEPT, conformal_threshold, run_features, train_run_state
from sketch import Judge, logits_of, train_sketch
from torch import Tensor


def layer(weight: Tensor, bias: Tensor) -> dict[str, str]:
    parts = {"weight": weight, "bias": bias}
    return {name: base64.b64encode(part.detach().numpy().astype("<f4").tobytes()).decode() for name, part in parts.items()}


def judge_weights(judge: Judge, blend: Blend) -> dict[str, Any]:
    return {
        "features": judge.inputs.names,
        "hidden": layer(judge.hidden_weight(), judge.hidden.bias),
        "output": layer(judge.output.weight, judge.output.bias),
        "evidence": blend.evidence,
        "blend": layer(*blend.layer()),
    }


def main(prepared: Path, out: Path, epochs: float, keep_reader: bool) -> None:
    data = examples.load(prepared)
    out.mkdir(parents=True, exist_ok=True)
    sketch = train_sketch(data)
    members = [logits_of(sketch, data)]
    weights: dict[str, Any] = {"triggers": data.triggers}
    digest = hashlib.sha256()
    if epochs > 0:
        if not keep_reader:
            export(fine_tune(data, epochs), data, out)
        members.append(read_validation(data, out))
        weights["readerFeatures"] = exported_features(out)
        digest.update((out / READER_FILE).read_bytes())
    action, note, routes = calibrate(data, members)
    print(f"Validation: {summary(routes, data.validation)}", file=sys.stderr)
    weights |= {"action": judge_weights(sketch.action, action), "note": judge_weights(sketch.note, note)}
    run = train_run_state(data)
    cell = {name: layer(part.weight, part.bias) for name, part in run.named_children() if name != "next_step"}
    weights["run"] = {"features": run_features(data), "mostKept": MOST_KEPT, **cell}
    digest.update(json.dumps(weights).encode())
    profile = {
        "model": f"compact-{digest.hexdigest()[:8]}",
        "presets": presets(routes, data.validation),
        "refuseCeiling": REFUSE_CEILING,
        "prefixThreshold": conformal_threshold(run, data),
    }
    (out / "heads.json").write_text(json.dumps({"profile": profile, **weights}, indent=1) + "\n")
    print(json.dumps(profile))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prepared", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--epochs", type=float, required=True, help="of fine-tuning; 0 leaves the reader out")
    parser.add_argument("--keep-reader", action="store_true", help="refit the rest around the reader that is in OUT")
    main(**vars(parser.parse_args()))
