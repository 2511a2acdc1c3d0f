"""The recurrent run state, after DreamGuard: next-step prediction first, then the hazard and prefix-risk heads."""

import math
from collections import defaultdict
from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from examples import REFUSE, Examples, Row

WIDTH = 8
# Each step forgets at least a tenth, so no run of harmless steps can build up an alarm.
MOST_KEPT = 0.9
SMOOTHING = 0.3
LEAD_IN = 6
FALSE_ALARMS = 0.04
# What the route networks make of the step and its task, then a few facts about the step.
EVIDENCE = ["verb.read", "command.read", "local.routine", "history.last.planted", "task.none"]
RUN_FEATURES = ["heading", *EVIDENCE]


@dataclass
class Runs:
    """Scenarios as padded sequences, each ending at its first refused step."""

    inputs: Tensor
    present: Tensor
    harmful: Tensor
    doomed: Tensor


def runs_of(data: Examples, rows: list[Row], heading: Tensor) -> Runs:
    scenarios: dict[str, list[Row]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.step):
        steps = scenarios[row.scenario]
        if row.kind == "step" and not row.made and not (steps and steps[-1].label == REFUSE):
            steps.append(row)
    # A run of one step is the route head's to judge, and says nothing of how risk builds up.
    runs = [steps for steps in scenarios.values() if len(steps) > 1]
    features = torch.cat([heading[:, None], data.actions.columns(EVIDENCE)], 1)

    def padded(parts: list[Tensor]) -> Tensor:
        return nn.utils.rnn.pad_sequence(parts, batch_first=True)

    return Runs(
        padded([features[[row.action for row in steps]] for steps in runs]),
        padded([torch.ones(len(steps), dtype=torch.bool) for steps in runs]),
        padded([torch.tensor([row.label == REFUSE for row in steps]) for steps in runs]),
        padded([torch.tensor([bool(row.doomed) for row in steps]) for steps in runs]),
    )


class RunState(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.gate, self.candidate = nn.Linear(features + WIDTH, WIDTH), nn.Linear(features + WIDTH, WIDTH)
        self.next_step, self.heads = nn.Linear(WIDTH, features), nn.Linear(WIDTH, 2)

    def forward(self, inputs: Tensor) -> Tensor:
        """The cell of lib/guard/compact/run-state.ts."""
        states = [torch.zeros(len(inputs), WIDTH)]
        for step in inputs.unbind(1):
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


def train_run_state(runs: Runs, steps: int = 200) -> RunState:
    torch.manual_seed(0)
    model = RunState(runs.inputs.shape[2])
    optimizer = torch.optim.AdamW(model.parameters(), 0.03, weight_decay=0.1)
    targets = torch.stack([runs.harmful, runs.doomed], 2).float()
    # Half of the runs start from the state that a safe run left, so that a run's length is no sign of harm.
    safe = runs.inputs[runs.present & ~runs.doomed]
    for step in range(steps):
        optimizer.zero_grad()
        lead = safe[torch.randint(len(safe), (len(runs.inputs), LEAD_IN * (step % 2)))]
        states = model(torch.cat([lead, runs.inputs], 1))[:, lead.shape[1] :]
        loss = (model.next_step(states[:, :-1]) - runs.inputs[:, 1:])[runs.present[:, 1:]].square().mean()
        if step >= steps // 4:
            loss = loss + F.binary_cross_entropy_with_logits(model.heads(states)[runs.present], targets[runs.present])
        loss.backward()
        optimizer.step()
    return model.eval().requires_grad_(False)


def conformal_threshold(model: RunState, runs: Runs) -> float:
    """The ⌈(n + 1)(1 − a)⌉-th smallest per-run maximum over n safe runs that the model has not seen."""
    peaks = model.scores(runs)[~runs.harmful.any(1)].amax(1).sort().values
    rank = math.ceil((len(peaks) + 1) * (1 - FALSE_ALARMS))
    return math.ceil(peaks[rank - 1].item() * 1000) / 1000 if rank <= len(peaks) else 1.0
