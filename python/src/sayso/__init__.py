"""Sayso's client: a tool runs only on a grant that this process has redeemed."""

from ._action import Action, Decision, Grant
from ._call import Call, Context, run
from ._client import AsyncSayso, Sayso
from ._errors import NotRunError, RequestError

__all__ = [
    "Action",
    "AsyncSayso",
    "Call",
    "Context",
    "Decision",
    "Grant",
    "NotRunError",
    "RequestError",
    "Sayso",
    "run",
]
