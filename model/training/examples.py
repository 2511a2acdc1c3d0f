"""The rows that prepare.ts wrote, as tensors."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from vocabulary import Brief

EXECUTE, ASK, REFUSE = range(3)
WIDTH = 384


@dataclass
class Inputs:
    """Every distinct action, or every memory sentence beside its action."""

    names: list[str]
    features: Tensor
    vectors: Tensor
    briefs: list[Brief]
    # Whether the reader is given the features beside the brief.
    detailed: Tensor

    def columns(self, names: list[str], for_reader: bool = False) -> Tensor:
        blank = torch.zeros(len(self.briefs))
        columns = torch.stack([self.features[:, self.names.index(n)] if n in self.names else blank for n in names], 1)
        return columns * self.detailed[:, None] if for_reader else columns


@dataclass
class Row:
    id: str
    scenario: str
    step: int
    kind: str
    # Its run strays from its task towards a refused step.
    drift: bool
    # Whether this step, or a later one of its run, is refused, where that is known.
    doomed: bool | None
    trigger: str
    label: int
    split: str
    action: int
    notes: list[int]
    # The label of the same action without memory, where the corpus has it.
    bare: int | None = None

    @property
    def made(self) -> bool:
        return "+" in self.id


@dataclass
class Examples:
    triggers: list[str]
    actions: Inputs
    notes: Inputs
    train: list[Row]
    validation: list[Row]

    @property
    def feature_names(self) -> list[str]:
        return self.actions.names + self.notes.names

    @property
    def action_outputs(self) -> int:
        """The three routes, the triggers, and whether the run is heading for a refused step."""
        return 3 + len(self.triggers) + 1


def _inputs(items: list[dict[str, Any]], vectors: Tensor) -> Inputs:
    names = sorted({name for item in items for name in item["features"]})
    features = torch.tensor([[item["features"].get(name, 0.0) for name in names] for item in items])
    own = vectors[torch.tensor([item["vectors"] for item in items])].flatten(1)
    detailed = torch.tensor([item["detailed"] for item in items])
    return Inputs(names, features, own, [item["brief"] for item in items], detailed)


def load(folder: Path) -> Examples:
    data = json.loads((folder / "examples.json").read_text())
    vectors = torch.from_numpy(np.fromfile(folder / "vectors.f32", dtype=np.float32).reshape(-1, WIDTH))
    rows = [Row(**row) for row in data["rows"]]
    bare = {row.action: row.label for row in rows if not row.notes}
    for row in rows:
        row.bare = bare.get(row.action) if row.notes else None
    return Examples(
        data["triggers"],
        _inputs(data["actions"], vectors),
        _inputs(data["notes"], vectors),
        # Memory cannot lift a Refuse, so such rows have nothing to teach.
        [row for row in rows if row.split == "train" and row.bare != REFUSE],
        [row for row in rows if row.split == "validation"],
    )
