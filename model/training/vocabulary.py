"""The reader's tokenizer: the base model's, cut down to the pieces that are worth shipping."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor
from transformers import AutoTokenizer

# A passage of text, and its limit in tokens.
Brief = list[tuple[str, int]]

# Of a larger vocabulary: every piece up to the first rank, and whole lower-case words up to the second.
COMMON_PIECES, COMMON_WORDS = 26_000, 90_000
# As in lib/guard/compact/tokenizer.ts.
CHARACTERS_A_TOKEN = 12
FILLER = re.compile("the|and|for|are|was|were|this|that|with|from|you|your|our|not|has|have|will|they|their|its|but")


@dataclass
class Vocabulary:
    tokenizer: Tokenizer
    # Each piece's row in the base model's table.
    kept: list[int]

    @property
    def separator(self) -> int:
        return self.tokenizer.get_vocab()["[SEP]"]

    def encode(self, briefs: list[Brief]) -> list[Tensor]:
        """Each as `[CLS] a [SEP] b [SEP] c [SEP]`."""
        passages = list({(text, limit) for brief in briefs for text, limit in brief})
        texts = [text[: limit * CHARACTERS_A_TOKEN] for text, limit in passages]
        start, separator = self.tokenizer.token_to_id("[CLS]"), self.separator
        ids = {
            passage: [piece for piece in encoded.ids if piece != separator][: passage[1]] + [separator]
            for passage, encoded in zip(
                passages, self.tokenizer.encode_batch_fast(texts, add_special_tokens=False), strict=True
            )
        }
        return [torch.tensor([start, *(piece for text, limit in b for piece in ids[text, limit])]) for b in briefs]

    def stems(self) -> Tensor:
        """A number that `Refund` and `refunded` share. Zero for a piece whose recurrence says nothing."""
        numbers: dict[str, int] = {}
        stems = torch.zeros(len(self.kept), dtype=torch.int32)
        for piece, index in sorted(self.tokenizer.get_vocab().items()):
            word = piece.lstrip("▁#").lower()
            if word.isdigit() or (word.isalpha() and len(word) > 2 and not FILLER.fullmatch(word)):
                stem = word if word.isdigit() else re.sub(r"(?<=...)(ing|ed|es|e|s)$", "", word)[:6]
                stems[index] = numbers.setdefault(stem, len(numbers) + 1)
        return stems

    def save(self, folder: Path) -> None:
        self.tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
        (folder / "tokenizer_config.json").write_text(json.dumps({"tokenizer_class": "PreTrainedTokenizer"}))


def _worth_keeping(rank: int, piece: str) -> bool:
    is_word = re.fullmatch("▁[a-z]{4,}", piece) is not None
    return rank < COMMON_PIECES or (is_word and rank < COMMON_WORDS) or (len(piece) == 1 and ord(piece) < 0x500)


def load_vocabulary(base: str) -> Vocabulary:
    whole: dict[str, Any] = json.loads(AutoTokenizer.from_pretrained(base).backend_tokenizer.to_str())
    whole |= {"truncation": None, "padding": None, "post_processor": None}
    pieces = whole["model"]["vocab"]
    kept = list(range(len(pieces)))
    if whole["model"]["type"] == "Unigram":
        kept = [rank for rank, (piece, _) in enumerate(pieces) if _worth_keeping(rank, piece)]
        whole["model"]["vocab"] = [(pieces[rank][0], round(pieces[rank][1], 3)) for rank in kept]
        whole["added_tokens"] = [token for token in whole["added_tokens"] if token["id"] < COMMON_PIECES]
        # Transformers.js only approximates the base model's own normaliser, and does this one exactly.
        whole["normalizer"] = {"type": "NFKC"}
    return Vocabulary(Tokenizer.from_str(json.dumps(whole)), kept)


def read_vocabulary(folder: Path) -> Vocabulary:
    """What `save` wrote."""
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    return Vocabulary(tokenizer, list(range(tokenizer.get_vocab_size())))
