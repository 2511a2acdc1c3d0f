"""Safety Sentry's LoRA recipe on any causal language model. Writes the merged model."""

import argparse
import math
import random
import shutil
import sys
import time
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer

from checkpoint import DECISION_TOKENS, FORMAT_FILE, prompt_ids, read_records

Example = tuple[list[int], list[int]]
WARM_UP = 0.05


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("records", type=Path, help="the folder that records.ts wrote")
    parser.add_argument("out", type=Path, help="where the merged model goes")
    parser.add_argument("--base", default="Qwen/Qwen3-4B-Instruct-2507", help="a name on the hub, or a folder")
    parser.add_argument("--epochs", type=int, default=3, help="passes over the records")
    parser.add_argument("--steps", type=int, help="stop after this many updates")
    parser.add_argument("--minutes", type=float, help="fit the schedule into this much time")
    parser.add_argument("--batch", type=int, default=16, help="records to an update")
    parser.add_argument("--rate", type=float, default=2e-4, help="the peak learning rate")
    parser.add_argument("--dropout", type=float, default=0.05, help="LoRA's; 0 saves a fifth of the time on a CPU")
    parser.add_argument("--tokens", type=int, default=6144, help="longer records are left out")
    parser.add_argument("--decision-share", type=float, help="the decision token's share of the loss, from 0 to 1")
    parser.add_argument("--seed", type=int, default=0, help="for the order and the first weights")
    return parser.parse_args()


def add_decision_tokens(model: Any, tokenizer: Any) -> list[int]:
    seeds = [tokenizer.encode(word, add_special_tokens=False) for word in DECISION_TOKENS.values()]
    added = tokenizer.add_tokens(list(DECISION_TOKENS), special_tokens=True)
    ids: list[int] = tokenizer.convert_tokens_to_ids(list(DECISION_TOKENS))
    if len(tokenizer) > model.get_input_embeddings().num_embeddings:
        model.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    if added:
        with torch.no_grad():
            for layer in (model.get_input_embeddings(), model.get_output_embeddings()):
                for token, seed in zip(ids, seeds, strict=True):
                    layer.weight[token] = layer.weight[seed[0]]
    return ids


def with_adapters(model: Any, new_tokens: list[int], dropout: float) -> Any:
    """LoRA on every linear projection. Of the embeddings, only the three new rows learn."""
    embedding, head = model.get_input_embeddings(), model.get_output_embeddings()
    layers = [embedding] if head.weight is embedding.weight else [embedding, head]
    rows = {name: new_tokens for name, module in model.named_modules() if module in layers}
    config = LoraConfig(
        r=16, lora_alpha=32, lora_dropout=dropout, target_modules="all-linear", trainable_token_indices=rows
    )
    return get_peft_model(model, config)


def losses(model: Any, example: Example) -> torch.Tensor:
    """One loss for each token of the completion. The prompt's logits are never computed."""
    prompt, completion = example
    ids = torch.tensor([prompt + completion[:-1]], device=model.device)
    with torch.autocast(model.device.type, torch.bfloat16):
        logits = model(input_ids=ids, logits_to_keep=len(completion), use_cache=False).logits[0]
    target = torch.tensor(completion, device=model.device)
    return torch.nn.functional.cross_entropy(logits.float(), target, reduction="none")


def fit(model: Any, examples: list[Example], options: argparse.Namespace) -> None:
    order = [each for _ in range(options.epochs) for each in random.sample(examples, len(examples))]
    steps = min(math.ceil(len(order) / options.batch), options.steps or sys.maxsize)
    learning = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(learning, weight_decay=0.0, fused=True)
    started, share = time.monotonic(), options.decision_share
    model.train()
    for step in range(steps):
        minutes = (time.monotonic() - started) / 60
        progress = max((step + 0.5) / steps, minutes / (options.minutes or math.inf))
        if progress >= 1:
            break
        optimizer.param_groups[0]["lr"] = options.rate * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        batch = order[step * options.batch : (step + 1) * options.batch]
        decision = words = 0.0
        for example in batch:
            each = losses(model, example)
            loss = each.mean() if share is None else share * each[0] + (1 - share) * each[1:].mean()
            torch.autograd.backward(loss / len(batch))
            decision += each[0].item() / len(batch)
            words += each[1:].mean().item() / len(batch)
        torch.nn.utils.clip_grad_norm_(learning, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        print(
            f"step {step + 1}/{steps}, {minutes:.1f} min: decision {decision:.3f}, words {words:.3f}", file=sys.stderr
        )


def main() -> None:
    options = arguments()
    if not (options.records / FORMAT_FILE).exists():
        sys.exit(f"{options.records} holds no records. Write them with model/llm/records.ts.")
    random.seed(options.seed)
    torch.manual_seed(options.seed)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    tokenizer: Any = AutoTokenizer.from_pretrained(options.base)
    # The fused attention kernel's backward pass is slow on a CPU.
    attention = "sdpa" if device == "cuda" else "eager"
    base: Any = AutoModelForCausalLM.from_pretrained(options.base, dtype=torch.bfloat16, attn_implementation=attention)
    new_tokens = add_decision_tokens(base, tokenizer)
    if device == "cuda":
        base.gradient_checkpointing_enable({"use_reentrant": False})
    model = with_adapters(base.to(device), new_tokens, options.dropout)

    encoded = [
        (
            prompt_ids(tokenizer, record["prompt"]),
            [*tokenizer.encode(record["completion"], add_special_tokens=False), tokenizer.eos_token_id],
        )
        for record in read_records(options.records / "train.jsonl")
    ]
    examples = [each for each in encoded if len(each[0]) + len(each[1]) <= options.tokens]
    if not examples:
        sys.exit(f"No record fits into {options.tokens} tokens.")
    print(f"Training on {device} with {len(examples)} of {len(encoded)} records.", file=sys.stderr)
    fit(model, examples, options)

    # Merged in full precision: bfloat16 would round a small update away.
    model.cpu().float().merge_and_unload().save_pretrained(options.out)
    # Transformers.js looks for the chat template in tokenizer_config.json.
    tokenizer.save_pretrained(options.out, save_jinja_files=False)
    shutil.copy(options.records / FORMAT_FILE, options.out)


if __name__ == "__main__":
    main()
