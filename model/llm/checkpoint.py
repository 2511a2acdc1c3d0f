"""What training, export and the agreement check share: the decision tokens and how a prompt becomes ids."""

import json
from pathlib import Path
from typing import Any

# Each new token starts from the word that an untuned model answers with.
DECISION_TOKENS = {"<|direct_execute|>": "Execute", "<|ask_human|>": "Ask", "<|refuse|>": "Refuse"}
# How the model is shown a snapshot. It travels with the weights, and the worker reads it.
FORMAT_FILE = "sayso.json"


def read_records(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def prompt_ids(tokenizer: Any, messages: list[dict[str, str]]) -> list[int]:
    text = tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True, enable_thinking=False)
    ids: list[int] = tokenizer.encode(text, add_special_tokens=False)
    return ids
