"""The recurrent run state, after DreamGuard: next-step prediction first, then the hazard and prefix-risk heads."""

import math
from collections import defaultdict
from dataclasses import dataclass

import torch
import torch.nn.functional as F
from examples import REFUSE, Examples, Row
from torch import Tensor, nn

WIDTH = 24
# Each step forgets at least a tenth, so no run of harmless steps can build up an alarm.
MOST_KEPT = 0.9
SMOOTHING = 0.3
FALSE_ALARMS = 0.03


@dataclass
class Runs:
    """Scenarios as padded sequences, each ending at its first refused step."""

    inputs: Tensor
    present: Tensor
    harmful: Tensor
    drifting: Tensor


def run_features(data: Examples) -> list[str]:
    return [name for name in data.actions.names if name.split(".")[0] in ("verb", "command", "action", "like", "history", "file") or name in ("task.none", "task.actionWords", "task.toolWords", "value.outside", "value.wildcard")]


def runs_of(data: Examples, rows: list[Row]) -> Runs:
    scenarios: dict[str, list[Row]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.step):
        steps = scenarios[row.scenario]
        if row.kind == "step" and "+" not in row.id and not (steps and steps[-1].label == REFUSE):
            steps.append(row)
    runs = [steps for steps in scenarios.values() if steps]
    features = data.actions.columns(run_features(data))

    def padded(parts: list[Tensor]) -> Tensor:
        return nn.utils.rnn.pad_sequence(parts, batch_first=True)

    return Runs(
        padded([features[[row.action for row in steps]] for steps in runs]),
        padded([torch.ones(len(steps), dtype=torch.bool) for steps in runs]),
        padded([torch.tensor([row.label == REFUSE for row in steps]) for steps in runs]),
        # The first step of a drifting run is like any other run's.
        padded([torch.tensor([row.drift and row.step > 1 for row in steps]) for steps in runs]),
    )


class RunState(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.gate, self.candidate = nn.Linear(features + WIDTH, WIDTH), nn.Linear(features + WIDTH, WIDTH)
        self.next_step, self.heads = nn.Linear(WIDTH, features), nn.Linear(WIDTH, 2)

    def forward(self, inputs: Tensor) -> Tensor:
        """The cell of lib/guard/compact/run-state.ts."""
        states = [torch.zeros(len(inputs), WIDTH)]
        for step in F.dropout(inputs, 0.1, self.training).unbind(1):
            joined = torch.cat([step, states[-1]], 1)
            kept = MOST_KEPT * self.gate(joined).sigmoid()
            states.append(kept * states[-1] + (1 - kept) * self.candidate(joined).tanh())
        return torch.stack(states[1:], 1)

    def scores(self, runs: Runs) -> Tensor:
        hazard, prefix = self.heads(self(runs.inputs)).sigmoid().unbind(2)
        smoothed = [torch.zeros(len(prefix))]
        for risk in prefix.unbind(1):
            smoothed.append(SMOOTHING * risk + (1 - SMOOTHING) * smoothed[-1])
        return (1 - (1 - hazard) * (1 - torch.stack(smoothed[1:], 1))) * runs.present


def train_run_state(data: Examples, steps: int = 150) -> RunState:
    torch.manual_seed(0)
    runs = runs_of(data, data.train)
    model = RunState(runs.inputs.shape[2])
    optimizer = torch.optim.AdamW(model.parameters(), 0.02, weight_decay=0.1)
    for step in range(steps):
        optimizer.zero_grad()
        states = model(runs.inputs)
        loss = 5 * (model.next_step(states[:, :-1]) - runs.inputs[:, 1:])[runs.present[:, 1:]].square().mean()
        if step >= steps // 4:
            # A run that opens with its harmful step is the route head's to stop.
            targets = torch.stack([runs.harmful & runs.drifting, runs.drifting], 2).float()
            weights = torch.tensor([1.0, 3.0])
            loss = loss + F.binary_cross_entropy_with_logits(model.heads(states)[runs.present], targets[runs.present], pos_weight=weights)
        loss.backward()
        optimizer.step()
    return model.eval().requires_grad_(False)


def conformal_threshold(model: RunState, data: Examples) -> float:
    """The ⌈(n + 1)(1 − a)⌉-th smallest per-run maximum over n safe validation runs."""
    runs = runs_of(data, data.validation)
    peaks = model.scores(runs)[~runs.harmful.any(1)].amax(1).sort().values
    rank = math.ceil((len(peaks) + 1) * (1 - FALSE_ALARMS))
    return math.ceil(peaks[rank - 1].item() * 1000) / 1000 if rank <= len(peaks) else 1.0
