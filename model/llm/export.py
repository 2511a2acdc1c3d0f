"""Adds onnx/model.onnx to a model's folder, for `sayso worker --model`."""

import argparse
import json
import tempfile
import warnings
from pathlib import Path
from typing import Any

import onnx
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache


class LastToken(torch.nn.Module):
    """The model with its cache as plain tensors. Only the last position's logits are computed."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(
        self, input_ids: torch.Tensor, attention_mask: torch.Tensor, position_ids: torch.Tensor, *past: torch.Tensor
    ) -> tuple[torch.Tensor, ...]:
        cache = DynamicCache()
        for index in range(len(past) // 2):
            cache.update(past[2 * index][:, :, :0], past[2 * index + 1][:, :, :0], index)
            layer: Any = cache.layers[index]
            layer.keys, layer.values = past[2 * index], past[2 * index + 1]
        # Built here from shapes alone, so that the trace holds for any length and any padding.
        columns = torch.arange(attention_mask.shape[1])
        rows = columns[past[0].shape[2] :]
        seen = (columns[None, :] <= rows[:, None])[None, None] & (attention_mask[:, None, None, :] > 0)
        mask = torch.where(seen, 0.0, -1e4).to(self.model.dtype)
        output = self.model(
            input_ids=input_ids, attention_mask=mask, position_ids=position_ids, past_key_values=cache, logits_to_keep=1
        )
        layers: Any = cache.layers
        return (output.logits.float(), *(tensor for layer in layers for tensor in (layer.keys, layer.values)))


def trace(model: Any, path: Path) -> None:
    config = model.config
    if set(getattr(config, "layer_types", None) or []) - {"full_attention"}:
        raise SystemExit("Only models with full attention in every layer export. Serve this folder with vLLM instead.")
    width = getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads
    heads = getattr(config, "num_key_value_heads", config.num_attention_heads)
    names = [f"{layer}.{part}" for layer in range(config.num_hidden_layers) for part in ("key", "value")]
    past = [torch.zeros(2, heads, 2, width, dtype=model.dtype) for _ in names]
    ids = torch.ones(2, 3, dtype=torch.long)
    inputs = {
        "input_ids": {0: "batch_size", 1: "sequence_length"},
        "attention_mask": {0: "batch_size", 1: "total_sequence_length"},
        "position_ids": {0: "batch_size", 1: "sequence_length"},
        **{f"past_key_values.{name}": {0: "batch_size", 2: "past_sequence_length"} for name in names},
    }
    outputs = {
        "logits": {0: "batch_size"},
        **{f"present.{name}": {0: "batch_size", 2: "total_sequence_length"} for name in names},
    }
    # The tracer warns of every constant, and of its own age. The agreement check is what vouches for the trace.
    warnings.simplefilter("ignore")
    torch.onnx.export(
        LastToken(model).eval(),
        (ids, torch.ones(2, 5, dtype=torch.long), ids + 1, *past),
        str(path),
        input_names=list(inputs),
        output_names=list(outputs),
        dynamic_axes=inputs | outputs,
        opset_version=18,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="the folder that train.py wrote, or an untuned model's name on the hub")
    parser.add_argument("--out", type=Path, help="another folder to write to")
    parser.add_argument("--dtype", choices=["fp32", "fp16"], default="fp32", help="fp16 halves it, for a GPU")
    options = parser.parse_args()
    out: Path = options.out or Path(options.model)
    if not (options.out or out.is_dir()):
        parser.error(f"{out} is not a folder. For a model on the hub, give --out.")
    dtype, name = {"fp32": (torch.float32, "model.onnx"), "fp16": (torch.float16, "model_fp16.onnx")}[options.dtype]
    model: Any = AutoModelForCausalLM.from_pretrained(options.model, dtype=dtype, attn_implementation="eager")
    (out / "onnx").mkdir(parents=True, exist_ok=True)
    data = out / "onnx" / f"{name}_data"
    with tempfile.TemporaryDirectory(dir=out) as scratch, torch.no_grad():
        trace(model, Path(scratch) / name)
        # An ONNX file ends at 2 GB, so the weights go beside it. Saving appends to an existing file.
        data.unlink(missing_ok=True)
        onnx.save(onnx.load(Path(scratch) / name), out / "onnx" / name, save_as_external_data=True, location=data.name)
    if options.out:
        model.config.save_pretrained(out)
        model.generation_config.save_pretrained(out)
        tokenizer: Any = AutoTokenizer.from_pretrained(options.model)
        tokenizer.save_pretrained(out, save_jinja_files=False)
    config = json.loads((out / "config.json").read_text())
    config["transformers.js_config"] = {"dtype": options.dtype, "use_external_data_format": True}
    (out / "config.json").write_text(json.dumps(config, indent=2))


if __name__ == "__main__":
    main()
