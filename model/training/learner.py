"""The reader's gradients, which several threads may add to at once."""

import copy
import threading
from dataclasses import replace

import torch
from torch import Tensor, nn

from examples import Examples, Row
from losses import training_loss
from reader import Reader
from vocabulary import Vocabulary


def trainable(reader: Reader) -> dict[str, nn.Parameter]:
    return {name: weight for name, weight in reader.named_parameters() if weight.requires_grad}


class Learner:
    """Finds gradients on a 16-bit copy of the reader, where the processor is faster at that, and keeps 32-bit sums."""

    def __init__(self, reader: Reader, data: Examples, vocabulary: Vocabulary, batch: int) -> None:
        self.batch = batch
        self.data, self.weights, self.copy = data, trainable(reader), copy.deepcopy(reader).train()
        if torch.cpu._is_avx512_bf16_supported():
            self.copy.layers.to(torch.bfloat16)
        self.copied, self.adding = list(trainable(self.copy).values()), threading.Lock()
        self.briefs = [vocabulary.encode(inputs.briefs) for inputs in (data.actions, data.notes)]
        self.features = [inputs.columns(data.feature_names, True) for inputs in (data.actions, data.notes)]
        self.sums = [torch.zeros_like(weight) for weight in self.weights.values()]
        for weight, total in zip(self.weights.values(), self.sums, strict=True):
            weight.grad = total

    def network(self, actions: list[int], notes: list[int]) -> tuple[Tensor, Tensor]:
        briefs = [self.briefs[0][index] for index in actions] + [self.briefs[1][index] for index in notes]
        action, note = self.copy(briefs, torch.cat([self.features[0][actions], self.features[1][notes]]))
        return action[: len(actions)], note[len(actions) :]

    def even_parts(self, rows: list[Row], count: int) -> list[list[Row]]:
        """Of about the same number of tokens, so that no core waits for another."""

        def tokens(row: Row) -> int:
            action = len(self.briefs[0][row.action]) if row.bare is None else 0
            return action + sum(len(self.briefs[1][note]) for note in row.notes)

        parts: list[list[Row]] = [[] for _ in range(min(count, len(rows)))]
        for row in sorted(rows, key=tokens, reverse=True):
            min(parts, key=lambda part: sum(map(tokens, part))).append(row)
        return parts

    def knowable(self, row: Row) -> Row:
        """A task alone cannot show that its run will stray. Told so, the reader would come to fear harmless tasks."""
        return replace(row, doomed=None) if row.drift and not self.data.actions.detailed[row.action] else row

    def learn(self, rows: list[Row]) -> tuple[float, list[float]]:
        """Adds the rows' gradient. Gives their share of a batch's loss, and each label's probability."""
        loss, routes = training_loss(self.data, [self.knowable(row) for row in rows], self.network)
        loss = loss * len(rows) / self.batch
        gradients = torch.autograd.grad(loss, self.copied, materialize_grads=True)
        with self.adding:
            for total, gradient in zip(self.sums, gradients, strict=True):
                total += gradient
        return loss.item(), [scores[row.label] for row, scores in zip(rows, routes.tolist(), strict=True)]

    @torch.no_grad()
    def refresh(self) -> None:
        for copied, weight, total in zip(self.copied, self.weights.values(), self.sums, strict=True):
            copied.copy_(weight)
            total.zero_()
