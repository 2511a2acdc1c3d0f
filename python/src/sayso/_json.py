"""JSON in which no value changes: what a reviewer reads is what the tool gets."""

import dataclasses
import json
import math
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from enum import Enum
from pathlib import PurePath
from typing import Any
from uuid import UUID

NESTING = 64


def _plain(value: Any) -> Any:
    """The JSON form of a type that has an obvious one."""
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, UUID | PurePath):
        return str(value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if hasattr(type(value), "model_dump"):
        return value.model_dump(by_alias=True)
    return value


def dumps(value: Any, path: str = "args", *, sort: bool = False, depth: int = 0) -> str:
    """Raises TypeError, with the value's path, for one that JSON would change or hide."""
    if depth > NESTING:
        raise TypeError(f"{path.split('.')[0]} is nested more than {NESTING} levels deep.")
    value = _plain(value)
    if isinstance(value, float) and not math.isfinite(value) or isinstance(value, Decimal) and not value.is_finite():
        raise TypeError(f"{path} is {value}, which JSON cannot carry.")
    if value is None or isinstance(value, str | int | float):
        return json.dumps(value)
    if isinstance(value, Decimal):
        return str(value)
    if isinstance(value, list | tuple):
        items = (dumps(item, f"{path}.{at}", sort=sort, depth=depth + 1) for at, item in enumerate(value))
        return f"[{','.join(items)}]"
    if not isinstance(value, Mapping):
        raise TypeError(f"{path} is a {type(value).__name__}, which JSON cannot carry.")
    if not all(isinstance(key, str) for key in value):
        raise TypeError(f"{path} has a key that is not a string, which JSON cannot carry.")
    fields = (
        f"{json.dumps(key)}:{dumps(value[key], f'{path}.{key}', sort=sort, depth=depth + 1)}"
        for key in (sorted(value) if sort else value)
    )
    return f"{{{','.join(fields)}}}"


def _number(digits: str) -> float | Decimal:
    rounded = float(digits)
    return rounded if Decimal(repr(rounded)) == Decimal(digits) else Decimal(digits)


def loads(text: str) -> Any:
    """A fraction that a float cannot hold becomes a Decimal."""
    return json.loads(text, parse_float=_number)


def like(original: Any, edited: Any) -> Any:
    """An edited JSON value, in the types of the one that it replaces. Raises if it does not fit them."""
    kind: Any = type(original)
    if edited is None:
        return None
    if isinstance(original, Decimal):
        return Decimal(str(edited))
    if isinstance(original, Enum | UUID | PurePath):
        return kind(edited)
    if isinstance(original, date | time):
        return kind.fromisoformat(edited)
    if dataclasses.is_dataclass(original):
        return kind(**like(_plain(original), edited))
    if hasattr(kind, "model_validate"):
        return kind.model_validate(edited)
    if isinstance(original, Mapping) and isinstance(edited, dict):
        return {key: like(original.get(key), field) for key, field in edited.items()}
    if isinstance(original, list | tuple) and isinstance(edited, list):
        items = [
            like(original[min(at, len(original) - 1)] if original else None, item) for at, item in enumerate(edited)
        ]
        return tuple(items) if isinstance(original, tuple) else items
    return edited
