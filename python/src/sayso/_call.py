from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypedDict, Unpack
from uuid import uuid4

from ._action import Action


class Context(TypedDict, total=False):
    """What a call is sent with. Each field can be set on the client, on a run, or on one call."""

    service: str
    run: str
    persona: str
    task: str
    history: Sequence[Mapping[str, Any]]
    state: Mapping[str, Any]
    ask: Mapping[str, str]
    expires_in: float
    #: Called once when a call has to wait for a reviewer.
    on_ask: Callable[[Action], object]
    #: Called just before a call runs with a reviewer's arguments.
    on_edit: Callable[[Action], object]


class Call(Context, total=False):
    description: str
    schema: Mapping[str, Any]
    #: The framework's id for this tool call. Calls with one id are one action, and run once.
    call_id: str
    #: Takes the place of the key that is made from `call_id`.
    idempotency_key: str


current_run: ContextVar[Context | None] = ContextVar("sayso_run", default=None)


@contextmanager
def run(**context: Unpack[Context]) -> Iterator[str]:
    """Calls inside the block belong to one task, and share a history and a budget. Gives the run's name."""
    name = context.get("run") or str(uuid4())
    token = current_run.set({**context, "run": name})
    try:
        yield name
    finally:
        current_run.reset(token)
