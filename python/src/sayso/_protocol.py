"""The way of one action: submit, wait, redeem, run, report."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from typing import Any
from urllib.parse import quote
from uuid import uuid4

from ._action import Action, Grant
from ._call import Call
from ._connection import Connection
from ._errors import NotRunError, RequestError
from ._json import dumps
from ._steps import Flow, Pause

POLL_SECONDS = 25
OBSERVATION_CHARACTERS = 200_000


def _path(id: str, rest: str = "") -> str:
    return f"/actions/{quote(id, safe='')}{rest}"


def _body(**fields: Any) -> str:
    return "{" + ",".join(f'"{name}":{dumps(value, name)}' for name, value in fields.items()) + "}"


def _observation(result: Any) -> str:
    try:
        text = result if isinstance(result, str) else "" if result is None else dumps(result)
    except (TypeError, ValueError):
        text = repr(result)
    cut, tail = len(text) - OBSERVATION_CHARACTERS, OBSERVATION_CHARACTERS // 4
    return text if cut <= 0 else f"{text[: 3 * tail]}\n[{cut} characters cut]\n{text[-tail:]}"


def submit(to: Connection, tool: str, args: Mapping[str, Any], call: Call, attempt: str | None = None) -> Flow[Action]:
    # The call is part of the key, because some models number their calls from zero. Outside a run, so is the task.
    parts = [
        call.get("service"),
        call.get("run") or [call.get("task")],
        call.get("call_id"),
        tool,
        dumps(args, sort=True),
    ]
    call_key = sha256(dumps(parts).encode()).hexdigest() if call.get("call_id") else None
    key = call.get("idempotency_key") or call_key or str(uuid4())
    body = _body(
        **{name: call.get(name) for name in ("service", "run", "persona", "task", "history", "state", "ask")},
        expiresIn=call.get("expires_in"),
        attempt=attempt,
        action={"tool": tool, "args": args, "description": call.get("description"), "schema": call.get("schema")},
    )
    try:
        return (yield from to.action("POST", "/actions", body, key=key))
    except RequestError as error:
        if key != call_key or error.status != 409:
            raise
    # The same call, resumed by a program whose tool description has changed since.
    return (yield from to.action("GET", f"/submissions/{key}"))


def get(to: Connection, id: str, wait: float = 0) -> Flow[Action]:
    return to.action("GET", _path(id, f"?wait={wait}"), id=id, wait=wait)


def cancel(to: Connection, id: str) -> Flow[Action]:
    return to.action("POST", _path(id, "/cancel"), id=id)


def wait(to: Connection, action: Action) -> Flow[Action]:
    while action.status == "pending":
        try:
            action = yield from get(to, action.id, POLL_SECONDS)
        except RequestError as error:
            if not error.is_passing or datetime.now(UTC) >= datetime.fromisoformat(action.raw["expiresAt"]):
                raise
        if action.status == "pending":
            # A server that is closing answers at once.
            yield Pause(0.1)
    return action


def redeem(to: Connection, action: Action, attempt: str) -> Flow[Grant]:
    if action.holds_grant and not action.redeemed:
        try:
            action = yield from to.action("POST", _path(action.id, "/redeem"), _body(attempt=attempt), id=action.id)
        except RequestError as error:
            if error.status != 409:
                raise
            action = yield from get(to, action.id)
    if not (action.holds_grant and action.redeemed):
        raise NotRunError(action.why_not_run, action)
    # Without the mark, so that passing the grant's action here again has to ask the server.
    return Grant(replace(action, redeemed=False), attempt)


def permit(to: Connection, tool: str, args: Mapping[str, Any], call: Call) -> Flow[Grant]:
    attempt, action = str(uuid4()), None
    try:
        action = yield from submit(to, tool, args, call, attempt)
        if action.status == "pending":
            if on_ask := call.get("on_ask"):
                yield partial(on_ask, action)
            action = yield from wait(to, action)
        grant = yield from redeem(to, action, attempt)
        if grant.action.edit_notice and (on_edit := call.get("on_edit")):
            yield partial(on_edit, grant.action)
        return grant
    except (NotRunError, GeneratorExit):
        raise
    except BaseException as error:
        # Nobody is left to run it, so nobody should be asked.
        if action and action.status == "pending":
            with suppress(RequestError):
                yield from cancel(replace(to, timeout=2, retries=0), action.id)
        if not isinstance(error, Exception):
            raise
        raise NotRunError(f"{tool} was not run, because no approval could be had: {error}", action) from error


def report(to: Connection, grant: Grant, ok: bool, result: Any) -> Flow[Action]:
    body = _body(ok=ok, observation=_observation(result), attempt=grant.attempt)
    return to.action("POST", _path(grant.action.id, "/outcome"), body, id=grant.action.id)


def perform(
    to: Connection,
    grant: Grant,
    tool: Callable[[dict[str, Any]], Any],
    read: Callable[[Any], tuple[bool, Any]] = lambda result: (True, result),
) -> Flow[Any]:
    # The tool has run by then, and a lost report must not look like its failure.
    try:
        result = yield partial(tool, grant.action.args)
    except Exception as error:
        with suppress(RequestError):
            yield from report(to, grant, False, str(error) or type(error).__name__)
        raise
    with suppress(RequestError):
        yield from report(to, grant, *read(result))
    return result


def explain(to: Connection, error: NotRunError) -> Flow[str]:
    """A resume repeats the calls that had finished, and the framework has lost what they returned."""
    action = error.action
    if action and action.raw.get("redeemedAt") and action.raw.get("outcome"):
        with suppress(RequestError, KeyError, TypeError):
            outcome = yield from to.request("GET", _path(action.id, "/outcome"))
            once = f"{action.tool} has already run once, and was not run again. It returned: {outcome['observation']}"
            return "\n".join(filter(None, [action.edit_notice, once]))
    return str(error)
