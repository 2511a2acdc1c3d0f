"""Writes the reader as int8 ONNX, and reads with what was written."""

import json
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import onnx
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from examples import Examples, Inputs
from losses import NOTE_OUTPUTS
from reader import Reader
from vocabulary import Vocabulary, read_vocabulary

READER_FILE = "onnx/model_quantized.onnx"


class OneBrief(nn.Module):
    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.reader = reader

    def forward(self, input_ids: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        return self.reader([input_ids[0]], features)


def export(reader: Reader, vocabulary: Vocabulary, data: Examples, folder: Path) -> None:
    (folder / READER_FILE).parent.mkdir(parents=True, exist_ok=True)
    (folder / "config.json").write_text(json.dumps({"model_type": "bert", "features": data.feature_names}))
    vocabulary.save(folder)
    sample = (vocabulary.encode(data.actions.briefs[:1])[0][None], torch.zeros(1, len(data.feature_names)))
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
            do_constant_folding=False,
            dynamo=False,
        )
        # The heads and the evidence keep full precision. Seven-bit weights do not overflow on CPUs without VNNI.
        # The quantiser renames each Gemm as it splits it.
        dense = [
            f"{node.name}_MatMul"
            for node in onnx.load(full).graph.node
            if any(f"/{part}/" in node.name for part in ("project", "mix", "widen", "narrow"))
        ]
        quantize_dynamic(
            full,
            folder / READER_FILE,
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,
            nodes_to_quantize=dense,
        )


def write_samples(data: Examples, folder: Path, path: Path) -> None:
    """Briefs with their tokens, which train.ts holds against those of the guard's own tokenizer."""
    briefs = [data.actions.briefs[row.action] for row in data.validation]
    tokens = [ids.tolist() for ids in read_vocabulary(folder).encode(briefs)]
    path.write_text(json.dumps(list(zip(briefs, tokens, strict=True))))


def exported_features(folder: Path) -> list[str]:
    return list(json.loads((folder / "config.json").read_text())["features"])


def read_exported(data: Examples, folder: Path) -> tuple[Tensor, Tensor]:
    """The exported reader's logits, so that calibration sees what is served. Zero outside the validation rows."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(folder / READER_FILE, options)
    vocabulary, names = read_vocabulary(folder), exported_features(folder)

    def logits_of(output: str, inputs: Inputs, width: int, indices: list[int]) -> Tensor:
        def read(ids: Tensor, features: Tensor) -> Tensor:
            feed = {"input_ids": ids[None].numpy(), "features": features[None].numpy()}
            return torch.from_numpy(session.run([output], feed)[0][0])

        briefs = vocabulary.encode([inputs.briefs[index] for index in indices])
        logits = torch.zeros(len(inputs.briefs), width)
        with ThreadPoolExecutor(torch.get_num_threads()) as pool:
            for index, own in zip(indices, pool.map(read, briefs, inputs.columns(names, True)[indices]), strict=True):
                logits[index] = own
        return logits

    return (
        logits_of("action", data.actions, data.action_outputs, list({row.action for row in data.validation})),
        logits_of("note", data.notes, NOTE_OUTPUTS, list({note for row in data.validation for note in row.notes})),
    )
