"""Prints the Python model's three probabilities for each prompt of a file, and what it writes after `start`."""

import json
import sys
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from checkpoint import DECISION_TOKENS, prompt_ids, read_records


def main(folder: str, records: str, start: str) -> None:
    tokenizer: Any = AutoTokenizer.from_pretrained(folder)
    model: Any = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    decisions = tokenizer.convert_tokens_to_ids(list(DECISION_TOKENS))
    prompts = [prompt_ids(tokenizer, record["prompt"]) for record in read_records(Path(records))]
    rows = []
    for prompt in prompts:
        with torch.inference_mode():
            logits = model(torch.tensor([prompt]), logits_to_keep=1).logits[0, -1]
        rows.append(dict(zip(("execute", "ask", "refuse"), logits[decisions].softmax(0).tolist(), strict=True)))
    begun = torch.tensor([prompts[0] + tokenizer.encode(start, add_special_tokens=False)])
    ids = model.generate(begun, attention_mask=torch.ones_like(begun), max_new_tokens=160, do_sample=False)
    print(json.dumps({"scores": rows, "written": tokenizer.decode(ids[0, len(prompts[0]) :])}))


if __name__ == "__main__":
    main(*sys.argv[1:])
