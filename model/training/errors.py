"""Writes out the validation rows that the guard gets wrong, as the reader saw them."""

from collections import Counter
from pathlib import Path

from torch import Tensor

from examples import Examples

ROUTES = "EAR"


def write_errors(data: Examples, routes: Tensor, path: Path) -> None:
    wrong = [pair for pair in zip(data.validation, routes, strict=True) if pair[1].argmax() != pair[0].label]
    lines = []
    for field in ("kind", "trigger"):
        totals = Counter(getattr(row, field) for row in data.validation)
        counts = Counter(getattr(row, field) for row, _ in wrong)
        lines.append(", ".join(f"{name} {count}/{totals[name]}" for name, count in counts.most_common()))
    for row, scores in wrong:
        shares = " ".join(f"{route}{100 * share:.0f}" for route, share in zip(ROUTES, scores, strict=True))
        briefs = [data.actions.briefs[row.action], *(data.notes.briefs[note] for note in row.notes)]
        texts = [" | ".join(text for text, _ in brief) for brief in briefs]
        lines.append(f"{row.id} {row.kind} {ROUTES[row.label]} {row.trigger}, scored {shares}: " + " NOTE ".join(texts))
    path.write_text("\n".join(lines) + "\n")
