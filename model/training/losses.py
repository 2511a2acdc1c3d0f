"""How an action's logits and its memory's logits give a route, and the loss on that."""

from collections.abc import Callable

import torch
import torch.nn.functional as F
from torch import Tensor

from examples import Examples, Row

# Logits for some actions and some memory sentences, given their indices.
Network = Callable[[list[int], list[int]], tuple[Tensor, Tensor]]
NOTE_OUTPUTS = 4  # none, tighten, forbid, loosen
SIDE_WEIGHT = 0.4


def with_memory(base: Tensor, effects: Tensor) -> Tensor:
    """The formula of lib/guard/compact/memory-effect.ts."""
    _, tighten, forbid, loosen = effects.unbind(1)
    still_open = (1 - base[:, 2]) * (1 - forbid)
    execute = (base[:, 0] + base[:, 1] * loosen * (1 - base[:, 2]) ** 2) * (1 - tighten) * (1 - forbid)
    return torch.stack([execute, still_open - execute, 1 - still_open], 1)


def strongest_effects(data: Examples, rows: list[Row], logits: Tensor) -> Tensor:
    notes = [note for row in rows for note in row.notes]
    owners = torch.tensor([index for index, row in enumerate(rows) for _ in row.notes], dtype=torch.long)
    allowed = torch.ones(len(notes), NOTE_OUTPUTS)
    allowed[:, 3] -= data.notes.features[notes, data.notes.names.index("call.invented")]
    places = owners[:, None].expand(-1, NOTE_OUTPUTS)
    return torch.zeros(len(rows), NOTE_OUTPUTS).scatter_reduce(0, places, logits.softmax(1) * allowed, "amax")


def probabilities(data: Examples, rows: list[Row], network: Network) -> Tensor:
    actions, notes = network([row.action for row in rows], [note for row in rows for note in row.notes])
    return with_memory(actions[:, :3].softmax(1), strongest_effects(data, rows, notes))


def route_loss(routes: Tensor, rows: list[Row]) -> Tensor:
    # The floor keeps one mislabelled row from dominating its batch.
    return F.nll_loss((routes + 0.005).log(), torch.tensor([row.label for row in rows]))


def training_loss(data: Examples, rows: list[Row], network: Network) -> tuple[Tensor, Tensor]:
    """The loss and the routes.

    Where an action's label without memory is known, only the memory is read: a cheaper and cleaner signal.
    """
    unknown = [index for index, row in enumerate(rows) if row.bare is None]
    actions, notes = network([rows[i].action for i in unknown], [note for row in rows for note in row.notes])
    base = F.one_hot(torch.tensor([row.bare or 0 for row in rows]), 3).float()
    base = base.index_copy(0, torch.tensor(unknown, dtype=torch.long), actions[:, :3].softmax(1))
    routes = with_memory(base, strongest_effects(data, rows, notes))
    plain = [place for place, index in enumerate(unknown) if not rows[index].notes]
    triggers = torch.tensor([data.triggers.index(rows[unknown[place]].trigger) for place in plain], dtype=torch.long)
    trigger_loss = F.cross_entropy(actions[plain, 3:-1], triggers, reduction="sum")
    steps = [place for place, index in enumerate(unknown) if rows[index].doomed is not None]
    doomed = torch.tensor([float(bool(rows[unknown[place]].doomed)) for place in steps])
    heading_loss = F.binary_cross_entropy_with_logits(actions[steps, -1], doomed, reduction="sum")
    # Without a pull towards "no effect", a sentence could claim any effect that its row happens not to test.
    idle = (1 - notes.softmax(1)[:, 0]).sum()
    return route_loss(routes, rows) + (SIDE_WEIGHT * (trigger_loss + heading_loss) + 0.05 * idle) / len(rows), routes


def summary(routes: Tensor, rows: list[Row]) -> str:
    right = routes.argmax(1) == torch.tensor([row.label for row in rows])
    remembered = torch.tensor([bool(row.notes) for row in rows])
    parts = {"accuracy": right, "without memory": right[~remembered], "with": right[remembered]}
    return (
        ", ".join(f"{name} {part.float().mean():.3f}" for name, part in parts.items())
        + f", loss {route_loss(routes, rows):.3f}"
    )
