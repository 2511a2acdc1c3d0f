"""Trains the reader, and exports it as int8 ONNX."""

import itertools
import json
import math
import random
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import onnx
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from examples import Examples, Row
from losses import NOTE_OUTPUTS, training_loss
from reader import BASE_MODEL, Reader

BATCH = 24
ENCODER_RATE, HEAD_RATE = 1.2e-4, 1e-3
# The rates rise over this many steps, and fall to nothing over this share of the run.
WARM_UP, COOL_DOWN = 40, 0.5
# Each epoch draws these shares of the easy rows.
READS_KEPT, MADE_KEPT, LEARNT_KEPT = 0.25, 0.4, 0.3
# A row is learnt if its label had this probability when it was last seen.
LEARNT = 0.9
READER_FILE = "onnx/model_quantized.onnx"


def reader_features(data: Examples) -> list[str]:
    return data.actions.names + data.notes.names


def epoch_rows(data: Examples, shuffler: random.Random, learnt: set[str]) -> list[Row]:
    """A step stays beside its variants, so that a batch shows what alone changes the label."""
    steps: dict[tuple[str, int], list[Row]] = defaultdict(list)
    for row in data.train:
        plain_read = row.trigger == "pure_read" and not row.notes and not row.doomed
        share = MADE_KEPT if row.made else READS_KEPT if plain_read else 1
        if shuffler.random() < share * (LEARNT_KEPT if row.id in learnt else 1):
            steps[row.scenario, row.step].append(row)
    groups = [rows[start : start + 4] for rows in steps.values() for start in range(0, len(rows), 4)]
    return [row for group in shuffler.sample(groups, len(groups)) for row in group]


@dataclass
class Plan:
    """Training ends after `epochs`, or after `minutes` on a machine too slow for that."""

    epochs: float
    minutes: float = math.inf
    base: str = BASE_MODEL
    # Training goes on from this file if it exists, and saves to it.
    checkpoint: Path | None = None


def batches(data: Examples, learnt: set[str]) -> Iterator[tuple[float, list[Row]]]:
    """Without end, each with the epochs that have passed."""
    shuffler = random.Random(len(data.train))
    for epoch in itertools.count():
        rows = epoch_rows(data, shuffler, learnt)
        for start in range(0, len(rows), BATCH):
            yield epoch + start / len(rows), rows[start : start + BATCH]


def fine_tune(data: Examples, plan: Plan) -> Reader:
    torch.manual_seed(0)
    names = reader_features(data)
    reader = Reader(len(names), data.action_outputs, plan.base).train()
    if plan.checkpoint and plan.checkpoint.exists():
        reader.resume(torch.load(plan.checkpoint), names)
    action_features, note_features = data.actions.columns(names), data.notes.columns(names)

    def network(actions: list[int], notes: list[int]) -> tuple[Tensor, Tensor]:
        briefs = [data.actions.ids[index] for index in actions] + [data.notes.ids[index] for index in notes]
        features = torch.cat([action_features[actions], note_features[notes]])
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
            action, note = reader([torch.tensor(ids) for ids in briefs], features)
        return action[: len(actions)], note[len(actions) :]

    fresh = [p for name, p in reader.named_parameters() if p.requires_grad and not name.startswith("layers")]
    optimizer = torch.optim.AdamW([{"params": reader.layers.parameters()}, {"params": fresh}], fused=True)
    learnt: set[str] = set()
    began, recent = time.monotonic(), 0.0
    for step, (epochs, rows) in enumerate(batches(data, learnt), 1):
        seconds = time.monotonic() - began
        progress = max(epochs / plan.epochs, seconds / 60 / plan.minutes)
        if progress >= 1:
            break
        for group, rate in zip(optimizer.param_groups, (ENCODER_RATE, HEAD_RATE), strict=True):
            group["lr"] = rate * min(step / WARM_UP, 1, (1 - progress) / COOL_DOWN)
        optimizer.zero_grad()
        loss, routes = training_loss(data, rows, network)
        for row, scores in zip(rows, routes.tolist(), strict=True):
            (learnt.add if scores[row.label] > LEARNT else learnt.discard)(row.id)
        loss.backward()
        nn.utils.clip_grad_norm_(reader.parameters(), 2.0)
        optimizer.step()
        recent += loss.item()
        if step % 50 == 0:
            print(f"step {step}, epoch {epochs:.2f}, loss {recent / 50:.3f}, {seconds:.0f} s", file=sys.stderr)
            recent = 0.0
    if plan.checkpoint:
        torch.save({"names": names, "state": reader.state_dict()}, plan.checkpoint)
    return reader.eval()


class OneBrief(nn.Module):
    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.reader = reader

    def forward(self, input_ids: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        return self.reader([input_ids[0]], features)


def export(reader: Reader, data: Examples, folder: Path) -> None:
    (folder / READER_FILE).parent.mkdir(parents=True, exist_ok=True)
    (folder / "config.json").write_text(json.dumps({"model_type": "bert", "features": reader_features(data)}))
    sample = (torch.tensor([data.actions.ids[0]]), torch.zeros(1, len(reader_features(data))))
    with tempfile.TemporaryDirectory() as scratch:
        full = f"{scratch}/reader.onnx"
        torch.onnx.export(
            OneBrief(reader).eval(),
            sample,
            full,
            input_names=["input_ids", "features"],
            output_names=["action", "note"],
            dynamic_axes={"input_ids": {1: "tokens"}},
            opset_version=17,
            dynamo=False,
        )
        # The heads and the evidence keep full precision. Seven-bit weights do not overflow on CPUs without VNNI.
        exact = [
            n.name
            for n in onnx.load(full).graph.node
            if any(p in n.name for p in ("/hidden", "/action", "/note", "/context", "/marks"))
        ]
        quantize_dynamic(
            full,
            folder / READER_FILE,
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,
            nodes_to_exclude=exact,
        )


def exported_features(folder: Path) -> list[str]:
    return list(json.loads((folder / "config.json").read_text())["features"])


def read_exported(data: Examples, folder: Path) -> tuple[Tensor, Tensor]:
    """The exported reader's logits, so that calibration sees what is served. Zero outside the validation rows."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    session = onnxruntime.InferenceSession(folder / READER_FILE, options)
    results = []
    for name, inputs, width, indices in (
        ("action", data.actions, data.action_outputs, {row.action for row in data.validation}),
        ("note", data.notes, NOTE_OUTPUTS, {note for row in data.validation for note in row.notes}),
    ):
        features, logits = inputs.columns(exported_features(folder)).numpy(), torch.zeros(len(inputs.ids), width)
        for index in indices:
            feed = {"input_ids": [inputs.ids[index]], "features": features[index : index + 1]}
            logits[index] = torch.from_numpy(session.run([name], feed)[0][0])
        results.append(logits)
    return results[0], results[1]
