"""Prints the Python model's three probabilities for each prompt of a JSON Lines file."""

import json
import sys
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from checkpoint import DECISION_TOKENS, prompt_ids, read_records


def main(folder: str, records: str) -> None:
    tokenizer: Any = AutoTokenizer.from_pretrained(folder)
    model: Any = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    decisions = tokenizer.convert_tokens_to_ids(list(DECISION_TOKENS))
    rows = []
    for record in read_records(Path(records)):
        with torch.inference_mode():
            logits = model(torch.tensor([prompt_ids(tokenizer, record["prompt"])]), logits_to_keep=1).logits[0, -1]
        rows.append(dict(zip(("execute", "ask", "refuse"), logits[decisions].softmax(0).tolist(), strict=True)))
    print(json.dumps(rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
