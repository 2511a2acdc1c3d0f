"""Between a function's parameters and an action's arguments."""

import inspect
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from ._errors import NotRunError
from ._json import dumps, like, loads

_TYPES = {
    bool: "boolean",
    int: "integer",
    float: "number",
    Decimal: "number",
    str: "string",
    list: "array",
    tuple: "array",
    dict: "object",
    NoneType: "null",
}


def _schema_of(hint: Any) -> dict[str, Any]:
    origin = get_origin(hint)
    if origin is Literal:
        return {"enum": get_args(hint)}
    if origin in (Union, UnionType):
        return {"anyOf": [_schema_of(each) for each in get_args(hint)]}
    return {"type": _TYPES[origin or hint]} if (origin or hint) in _TYPES else {}


class Signature:
    """Each parameter is one argument, `*args` and `**kwargs` included. Excluded ones pass by unseen."""

    def __init__(self, function: Callable[..., Any], exclude: Collection[str]) -> None:
        self._function = function
        self._signature = inspect.signature(function)
        parameters = list(self._signature.parameters)
        if unknown := sorted(set(exclude) - set(parameters)):
            raise TypeError(f"exclude names {', '.join(unknown)}, which the function does not take.")
        receiver = [name for name in parameters[:1] if name in ("self", "cls")]
        self._names = [name for name in parameters if name not in (*exclude, *receiver)]

    def schema(self) -> dict[str, Any]:
        """What Sayso checks a reviewer's edit against."""
        try:
            hints = get_type_hints(self._function)
        except (NameError, TypeError):
            hints = {}
        schema: dict[str, Any] = {"type": "object", "properties": {}, "required": [], "additionalProperties": False}
        for name in self._names:
            parameter = self._signature.parameters[name]
            gathers = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
            schema["properties"][name] = {} if gathers else _schema_of(hints.get(name))
            if not gathers and parameter.default is parameter.empty:
                schema["required"].append(name)
        return schema

    def bind(self, *args: Any, **kwargs: Any) -> tuple[inspect.BoundArguments, dict[str, Any]]:
        """With the defaults, which a reviewer must see too."""
        bound = self._signature.bind(*args, **kwargs)
        bound.apply_defaults()
        return bound, {name: bound.arguments[name] for name in self._names}


def approved_values(tool: str, given: Mapping[str, Any], approved: dict[str, Any], edited: bool) -> dict[str, Any]:
    """The values to run with: the caller's own, except those that a reviewer changed."""

    def value_of(name: str) -> Any:
        same = not edited or loads(dumps(given[name])) == approved[name]
        return given[name] if same else like(given[name], approved[name])

    try:
        values = {name: value_of(name) for name in approved}
        if loads(dumps(values)) == approved:
            return values
    except (ArithmeticError, AttributeError, KeyError, TypeError, ValueError):
        pass
    why = "the tool cannot take a reviewer's edit as it is" if edited else "its arguments changed while it waited"
    raise NotRunError(f"{tool} was not run: {why}. Tell the user.")
