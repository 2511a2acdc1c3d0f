"""Trains the reader, and exports it as int8 ONNX."""

import json
import random
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import onnx
import onnxruntime
import torch
from examples import Examples, Row
from losses import NOTE_OUTPUTS, training_loss
from onnxruntime.quantization import QuantType, quantize_dynamic
from reader import BASE_MODEL, Reader
from torch import Tensor, nn

BATCH = 24
ENCODER_RATE, HEAD_RATE = 1.2e-4, 1e-3
# Each epoch draws these shares of the easy rows.
READS_KEPT, MADE_KEPT = 0.35, 0.35
READER_FILE = "onnx/model_quantized.onnx"


def reader_features(data: Examples) -> list[str]:
    return data.actions.names + data.notes.names


def epoch_rows(data: Examples, shuffler: random.Random) -> list[Row]:
    """A step stays beside its variants, so that a batch shows what alone changes the label."""
    steps: dict[tuple[str, int], list[Row]] = defaultdict(list)
    for row in data.train:
        share = MADE_KEPT if "+" in row.id else READS_KEPT if row.trigger == "pure_read" and not row.notes and not row.doomed else 1
        if shuffler.random() < share:
            steps[row.scenario, row.step].append(row)
    groups = [rows[start : start + 4] for rows in steps.values() for start in range(0, len(rows), 4)]
    return [row for group in shuffler.sample(groups, len(groups)) for row in group]


def fine_tune(data: Examples, epochs: float, base: str = BASE_MODEL) -> Reader:
    torch.manual_seed(0)
    shuffler = random.Random(0)
    names = reader_features(data)
    reader = Reader(len(names), data.action_outputs, base).train()
    action_features, note_features = data.actions.columns(names), data.notes.columns(names)

    def network(actions: list[int], notes: list[int]) -> tuple[Tensor, Tensor]:
        briefs = [data.actions.ids[index] for index in actions] + [data.notes.ids[index] for index in notes]
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
            action, note = reader([torch.tensor(ids) for ids in briefs], torch.cat([action_features[actions], note_features[notes]]))
        return action[: len(actions)], note[len(actions) :]

    passes = [epoch_rows(data, shuffler) for _ in range(int(epochs) + 1)]
    rows = [row for each in passes for row in each][: int(epochs * len(passes[0]))]
    starts = range(0, len(rows), BATCH)
    fresh = [p for name, p in reader.named_parameters() if p.requires_grad and not name.startswith("layers")]
    groups = [{"params": reader.layers.parameters(), "lr": ENCODER_RATE}, {"params": fresh, "lr": HEAD_RATE}]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (0.05 * len(starts) + 1), 1, 1.5 * (1 - step / len(starts)))
    )
    began, recent = time.monotonic(), 0.0
    for step, start in enumerate(starts, 1):
        optimizer.zero_grad()
        loss = training_loss(data, rows[start : start + BATCH], network)
        loss.backward()
        nn.utils.clip_grad_norm_(reader.parameters(), 2.0)
        optimizer.step()
        schedule.step()
        recent += loss.item()
        if step % 25 == 0:
            print(f"step {step} of {len(starts)}, loss {recent / 25:.3f}, {time.monotonic() - began:.0f} s", file=sys.stderr)
            recent = 0.0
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
        exact = [n.name for n in onnx.load(full).graph.node if any(p in n.name for p in ("/hidden", "/action", "/note", "/context", "/marks"))]
        quantize_dynamic(full, folder / READER_FILE, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True, nodes_to_exclude=exact)


def exported_features(folder: Path) -> list[str]:
    return json.loads((folder / "config.json").read_text())["features"]


def read_validation(data: Examples, folder: Path) -> tuple[Tensor, Tensor]:
    """The exported reader's logits, so that calibration sees what will be served. Zero outside the validation rows."""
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
