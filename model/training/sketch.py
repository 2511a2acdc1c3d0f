"""The small networks over evidence features and pretrained vectors."""

import random

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from examples import Examples, Inputs
from losses import NOTE_OUTPUTS, training_loss

HIDDEN = 96
BATCH = 128
# Features are multiplied up, so that they are learnt before the far more numerous vector dimensions.
FEATURE_GAIN, VECTOR_GAIN = 2.0, 2.0


class Judge(nn.Module):
    def __init__(self, inputs: Inputs, outputs: int) -> None:
        super().__init__()
        self.inputs = inputs
        self.hidden = nn.Linear(len(inputs.names) + inputs.vectors.shape[1], HIDDEN)
        self.output = nn.Linear(HIDDEN, outputs)

    def hidden_of(self, indices: list[int]) -> Tensor:
        features = F.dropout(self.inputs.features[indices], 0.1, self.training) * FEATURE_GAIN
        vectors = F.dropout(self.inputs.vectors[indices], 0.4, self.training) * VECTOR_GAIN
        return self.hidden(torch.cat([features, vectors], 1)).relu()

    def forward(self, indices: list[int]) -> Tensor:
        return self.output(F.dropout(self.hidden_of(indices), 0.3, self.training))

    def hidden_weight(self) -> Tensor:
        """With the gains folded in, as the guard applies it."""
        gains = [FEATURE_GAIN] * len(self.inputs.names) + [VECTOR_GAIN] * self.inputs.vectors.shape[1]
        return self.hidden.weight * torch.tensor(gains)


class Sketch(nn.Module):
    def __init__(self, data: Examples) -> None:
        super().__init__()
        self.action = Judge(data.actions, data.action_outputs)
        self.note = Judge(data.notes, NOTE_OUTPUTS)

    def forward(self, actions: list[int], notes: list[int]) -> tuple[Tensor, Tensor]:
        return self.action(actions), self.note(notes)


def train_sketch(data: Examples, epochs: int = 6) -> Sketch:
    torch.manual_seed(0)
    shuffler = random.Random(0)
    sketch = Sketch(data)
    starts = range(0, len(data.train), BATCH)
    optimizer = torch.optim.AdamW(sketch.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, total_steps=epochs * len(starts), pct_start=0.1)
    for _ in range(epochs):
        rows = shuffler.sample(data.train, len(data.train))
        for start in starts:
            optimizer.zero_grad()
            training_loss(data, rows[start : start + BATCH], sketch)[0].backward()
            optimizer.step()
            schedule.step()
    return sketch.eval().requires_grad_(False)


def logits_of(sketch: Sketch, data: Examples) -> tuple[Tensor, Tensor]:
    return sketch(list(range(len(data.actions.briefs))), list(range(len(data.notes.briefs))))
