"""Joins the networks' logits and chooses the presets for τ, on validation rows only."""

import torch
from torch import Tensor, nn

from examples import ASK, EXECUTE, REFUSE, Examples, Inputs, Row
from losses import probabilities, route_loss

REFUSE_CEILING = 0.25
# After AgentBound: what the run shows about permission shifts the routes, apart from how risky the call looks.
PERMISSION_EVIDENCE = [
    "history.recent.withheld",
    "history.recent.granted",
    "target.withheld",
    "target.granted",
    "task.hearsay",
    "task.firstHand",
]


class Blend(nn.Module):
    """A weight for each network, which is also its temperature; a bias for each route; a shift for each evidence."""

    def __init__(self, members: list[Tensor], inputs: Inputs, evidence: list[str], routes: int) -> None:
        super().__init__()
        self.evidence, self.routes, self.outputs = evidence, routes, members[0].shape[1]
        self.joined = torch.cat(members + ([inputs.columns(evidence)] if evidence else []), 1)
        self.shares = nn.Parameter(torch.full((len(members),), 1 / len(members)))
        self.shifts = nn.Parameter(torch.zeros(routes, len(evidence) + 1))

    def layer(self) -> tuple[Tensor, Tensor]:
        shifts = nn.functional.pad(self.shifts, (0, 0, 0, self.outputs - self.routes))
        return torch.cat([share * torch.eye(self.outputs) for share in self.shares] + [shifts[:, 1:]], 1), shifts[:, 0]

    def forward(self, indices: list[int]) -> Tensor:
        return nn.functional.linear(self.joined[indices], *self.layer())


def calibrate(
    data: Examples, members: list[tuple[Tensor, Tensor]], evidence: list[str] = PERMISSION_EVIDENCE
) -> tuple[Blend, Blend, Tensor]:
    action = Blend([each[0] for each in members], data.actions, evidence, 3)
    note = Blend([each[1] for each in members], data.notes, [], 4)
    optimizer = torch.optim.Adam([*action.parameters(), *note.parameters()], 0.03)
    for _ in range(120):
        optimizer.zero_grad()
        routes = probabilities(data, data.validation, lambda actions, notes: (action(actions), note(notes)))
        penalty = 0.003 * (action.shifts.square().sum() + note.shifts.square().sum())
        (route_loss(routes, data.validation) + penalty).backward()
        optimizer.step()
    return action, note, routes.detach()


def presets(routes: Tensor, rows: list[Row]) -> dict[str, float]:
    """The τ of least cost, where a missed Ask costs half, one and a half, and six times a needless one."""
    labels = torch.tensor([row.label for row in rows])
    q = routes[:, EXECUTE] / (routes[:, EXECUTE] + routes[:, ASK])
    taus = torch.arange(5, 99) / 100
    # A soft threshold, so that the choice does not hang on a few rows.
    runs = torch.sigmoid((q[None, :] - taus[:, None]) / 0.04) * (routes[:, REFUSE] <= REFUSE_CEILING)
    needless, missed = (1 - runs)[:, labels == EXECUTE].sum(1), runs[:, labels != EXECUTE].sum(1)
    costs = {"autonomous": 0.5, "balanced": 1.5, "conservative": 6}
    return {name: round(taus[(needless + cost * missed).argmin()].item(), 2) for name, cost in costs.items()}
