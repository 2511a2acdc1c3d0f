"""Trains the reader."""

import itertools
import math
import random
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import nn

from examples import Examples, Row
from learner import Learner
from reader import BASE_MODEL, Reader
from vocabulary import Vocabulary

# A batch is read in parts, one to a core at a time. A part's states then stay in the processor's cache.
BATCH, PARTS = 32, 4
ENCODER_RATE, HEAD_RATE = 1.3e-4, 8e-4
# The rates rise over this many steps, and fall to nothing over this share of the run.
WARM_UP, COOL_DOWN = 50, 0.6
# Each epoch draws these shares of the easy rows.
READS_KEPT, MADE_KEPT, LEARNT_KEPT = 0.35, 0.3, 0.25
# A row is learnt if its label had this probability when it was last seen.
LEARNT = 0.93
REPORT_EVERY, SAVE_EVERY = 50, 200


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


def fine_tune(data: Examples, plan: Plan, vocabulary: Vocabulary) -> Reader:
    torch.manual_seed(0)
    reader = Reader(len(data.feature_names), data.action_outputs, plan.base, vocabulary)
    if plan.checkpoint and plan.checkpoint.exists():
        reader.resume(torch.load(plan.checkpoint), data.feature_names)

    def save() -> None:
        if plan.checkpoint:
            torch.save({"names": data.feature_names, "state": reader.state_dict()}, plan.checkpoint)

    learner = Learner(reader, data, vocabulary, BATCH)
    groups = [[w for name, w in learner.weights.items() if name.startswith("layers") == own] for own in (True, False)]
    optimizer = torch.optim.AdamW([{"params": group} for group in groups], betas=(0.9, 0.99), fused=True)
    cores = torch.get_num_threads()
    torch.set_num_threads(1)
    learnt: set[str] = set()
    began, recent = time.monotonic(), 0.0
    with ThreadPoolExecutor(cores) as pool:
        for step, (epochs, rows) in enumerate(batches(data, learnt), 1):
            seconds = time.monotonic() - began
            progress = max(epochs / plan.epochs, seconds / 60 / plan.minutes)
            if progress >= 1:
                break
            for group, rate in zip(optimizer.param_groups, (ENCODER_RATE, HEAD_RATE), strict=True):
                group["lr"] = rate * min(step / WARM_UP, 1, (1 - progress) / COOL_DOWN)
            parts = learner.even_parts(rows, max(PARTS, cores))
            for part, (loss, chances) in zip(parts, pool.map(learner.learn, parts), strict=True):
                recent += loss / REPORT_EVERY
                for row, chance in zip(part, chances, strict=True):
                    (learnt.add if chance > LEARNT else learnt.discard)(row.id)
            nn.utils.clip_grad_norm_(learner.weights.values(), 2.0)
            optimizer.step()
            learner.refresh()
            if step % REPORT_EVERY == 0:
                print(f"step {step}, epoch {epochs:.2f}, loss {recent:.3f}, {seconds:.0f} s", file=sys.stderr)
                recent = 0.0
            if step % SAVE_EVERY == 0:
                save()
    torch.set_num_threads(cores)
    save()
    return reader.eval().requires_grad_(False)
