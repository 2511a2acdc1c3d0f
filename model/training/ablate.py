"""What each part adds, and how other encoders compare, on the validation rows. `npm run train -- --ablate` runs it."""

import argparse
import time
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor

import examples
from calibrate import calibrate
from examples import Examples, Inputs
from export import export, read_exported
from fine_tune import Plan, fine_tune
from losses import summary
from reader import BASE_MODEL
from sketch import logits_of, train_sketch
from vocabulary import load_vocabulary

ENCODERS = ["sentence-transformers/all-MiniLM-L6-v2", "sentence-transformers/all-MiniLM-L12-v2", BASE_MODEL]
# Before the easy ones are thinned out.
TRIAL_ROWS = 8000


def blanked(data: Examples, part: str) -> Examples:
    def blank(inputs: Inputs) -> Inputs:
        if part == "features":
            return replace(inputs, features=torch.zeros_like(inputs.features))
        return replace(inputs, vectors=torch.zeros_like(inputs.vectors))

    return replace(data, actions=blank(data.actions), notes=blank(data.notes))


def parts(data: Examples, weights: Path) -> None:
    sketch, reader = logits_of(train_sketch(data), data), read_exported(data, weights)

    def report(name: str, routes: Tensor) -> None:
        print(f"{name}: {summary(routes, data.validation)}", flush=True)

    report("Everything", calibrate(data, [sketch, reader])[2])
    report("Without calibration on permission evidence", calibrate(data, [sketch, reader], [])[2])
    report("Without the small network", calibrate(data, [reader])[2])
    report("Without the fine-tuned encoder", calibrate(data, [sketch])[2])
    written = replace(data, train=[row for row in data.train if not row.made])
    for name, changed in (
        ("made rows", written),
        ("evidence features", blanked(data, "features")),
        ("pretrained vectors", blanked(data, "vectors")),
    ):
        report(f"  and without {name}", calibrate(changed, [logits_of(train_sketch(changed), changed)])[2])


def try_encoder(data: Examples, base: str, folder: Path) -> None:
    """A short fine-tuning, the same for each encoder, and then its accuracy and time without the small network."""
    vocabulary = load_vocabulary(base)
    export(fine_tune(data, Plan(TRIAL_ROWS / len(data.train), base=base), vocabulary), vocabulary, data, folder)
    briefs = len({row.action for row in data.validation}) + sum(len(row.notes) for row in data.validation)
    began = time.process_time()
    logits = read_exported(data, folder)
    milliseconds = 1000 * (time.process_time() - began) / briefs
    result = summary(calibrate(data, [logits])[2], data.validation)
    print(f"{base}: {result}, {milliseconds:.0f} ms of processor time a brief", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prepared", type=Path)
    parser.add_argument("weights", type=Path)
    arguments = parser.parse_args()
    loaded = examples.load(arguments.prepared)
    parts(loaded, arguments.weights)
    for encoder in ENCODERS:
        try_encoder(loaded, encoder, arguments.prepared / "trial")
