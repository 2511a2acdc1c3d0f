"""What each part adds, and how other encoders compare, on the validation rows. `npm run train -- --ablate` runs it."""

import argparse
import random
import time
from dataclasses import replace
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

import examples
from calibrate import calibrate
from examples import Examples, Inputs
from fine_tune import read_exported
from losses import summary
from reader import BASE_MODEL
from sketch import logits_of, train_sketch

ENCODERS = [
    BASE_MODEL,
    "sentence-transformers/all-MiniLM-L12-v2",
    "intfloat/e5-small-v2",
    "sentence-transformers/all-mpnet-base-v2",
]
PROBE_TRAIN, PROBE_VALIDATION = 900, 400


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


def encoders(data: Examples) -> None:
    """A linear probe on each frozen encoder's vector for the whole brief, on a sample of rows without memory."""
    draw = random.Random(0)
    train = draw.sample([row for row in data.train if not row.notes and not row.made], PROBE_TRAIN)
    rows = train + draw.sample([row for row in data.validation if not row.notes], PROBE_VALIDATION)
    texts = AutoTokenizer.from_pretrained(BASE_MODEL).batch_decode(
        [data.actions.ids[row.action] for row in rows], skip_special_tokens=True
    )
    labels = torch.tensor([row.label for row in rows])
    for name in ENCODERS:
        tokenizer, model = (
            AutoTokenizer.from_pretrained(name),
            AutoModel.from_pretrained(name, attn_implementation="eager"),
        )
        model = model.to(torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32)
        began = time.process_time()
        with torch.no_grad():
            vectors = torch.cat(
                [model(**tokenizer(text, return_tensors="pt")).last_hidden_state.float().mean(1) for text in texts]
            )
        milliseconds = 1000 * (time.process_time() - began) / len(texts)
        vectors = F.normalize(vectors - vectors[:PROBE_TRAIN].mean(0))
        probe = torch.nn.Linear(vectors.shape[1], 3)
        optimizer = torch.optim.Adam(probe.parameters(), 0.05, weight_decay=5e-4)
        for _ in range(300):
            optimizer.zero_grad()
            F.cross_entropy(probe(vectors[:PROBE_TRAIN]), labels[:PROBE_TRAIN]).backward()
            optimizer.step()
        accuracy = (probe(vectors).argmax(1) == labels)[PROBE_TRAIN:].float().mean()
        print(f"{name}: accuracy {accuracy:.3f}, {milliseconds:.0f} ms of processor time a brief", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prepared", type=Path)
    parser.add_argument("weights", type=Path)
    arguments = parser.parse_args()
    loaded = examples.load(arguments.prepared)
    parts(loaded, arguments.weights)
    encoders(loaded)
