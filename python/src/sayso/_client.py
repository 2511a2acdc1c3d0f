import inspect
from collections.abc import Awaitable, Callable, Collection, Mapping
from functools import wraps
from typing import Any, TypeVar, Unpack, cast, overload
from uuid import uuid4

from . import _protocol as protocol
from ._action import Action, Grant
from ._call import Call, Context, current_run
from ._connection import Connection
from ._signature import Signature, approved_values
from ._steps import Flow, adrive, drive

T = TypeVar("T")
Function = TypeVar("Function", bound=Callable[..., Any])
Args = Mapping[str, Any] | None


class Client:
    """What the two clients share. Neither holds a connection between calls, so neither needs closing."""

    def __init__(
        self,
        *,
        url: str | None = None,
        key: str | None = None,
        timeout: float | None = None,
        retries: int | None = None,
        **context: Unpack[Context],
    ) -> None:
        """By default SAYSO_URL, SAYSO_KEY, SAYSO_TIMEOUT (30 s for each try) and SAYSO_RETRIES (4)."""
        self.connection = Connection(url, key, timeout, retries)
        self.context = _checked(cast(Call, context))

    def call_of(self, call: Call) -> Call:
        """A call's own fields, over those of the current run, over the client's."""
        return {**self.context, **_checked(cast(Call, current_run.get() or {})), **_checked(call)}

    @overload
    def guard(self, function: Function, /) -> Function: ...

    @overload
    def guard(
        self, /, *, name: str | None = None, exclude: Collection[str] = (), **call: Unpack[Call]
    ) -> Callable[[Function], Function]: ...

    def guard(
        self,
        function: Callable[..., Any] | None = None,
        /,
        *,
        name: str | None = None,
        exclude: Collection[str] = (),
        **call: Unpack[Call],
    ) -> Any:
        """Decorates a `def` or an `async def`, which then runs as approved, or raises `NotRunError`."""
        if function is None:
            return lambda later: self._guard(later, name, exclude, call)
        return self._guard(function, name, exclude, call)

    def _guard(self, function: Callable[..., Any], name: str | None, exclude: Collection[str], call: Call) -> Any:
        tool, signature = name or function.__name__, Signature(function, exclude)
        if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
            raise TypeError(f"{tool} is a generator, which would run after its outcome was reported.")
        call = {"description": inspect.getdoc(function) or "", "schema": signature.schema(), **_checked(call)}

        def flow(*args: Any, **kwargs: Any) -> Flow[Any]:
            bound, given = signature.bind(*args, **kwargs)
            grant = yield from protocol.permit(self.connection, tool, given, self.call_of(call))

            def run(approved: dict[str, Any]) -> Any:
                values = approved_values(tool, given, approved, bool(grant.action.edit_notice))
                bound.arguments = {**{key: each for key, each in bound.arguments.items() if key not in given}, **values}
                bound.apply_defaults()
                return function(*bound.args, **bound.kwargs)

            return (yield from protocol.perform(self.connection, grant, run))

        async def in_task(*args: Any, **kwargs: Any) -> Any:
            return await adrive(flow(*args, **kwargs))

        def in_thread(*args: Any, **kwargs: Any) -> Any:
            return drive(flow(*args, **kwargs))

        return wraps(function)(in_task if inspect.iscoroutinefunction(function) else in_thread)


def _checked(call: Call) -> Call:
    """A misspelt `persona` or `ask` would otherwise be dropped without a word."""
    if unknown := sorted(call.keys() - Call.__optional_keys__):
        raise TypeError(f"Sayso has no option named {', '.join(unknown)}.")
    return call


class Sayso(Client):
    """An agent's client, which blocks while a reviewer decides."""

    def permit(self, tool: str, args: Args = None, **call: Unpack[Call]) -> Grant:
        """Submits a call, waits for any reviewer, and redeems the grant. Raises `NotRunError` without one."""
        return drive(protocol.permit(self.connection, tool, args or {}, self.call_of(call)))

    def perform(self, grant: Grant, tool: Callable[[dict[str, Any]], T]) -> T:
        """Runs a tool with its grant's arguments, and reports the outcome."""
        return cast(T, drive(protocol.perform(self.connection, grant, tool)))

    def submit(self, tool: str, args: Args = None, **call: Unpack[Call]) -> Action:
        """Routes a call without waiting."""
        return drive(protocol.submit(self.connection, tool, args or {}, self.call_of(call)))

    def get(self, id: str, wait: float = 0) -> Action:
        return drive(protocol.get(self.connection, id, wait))

    def wait(self, action: Action) -> Action:
        """Waits until an action is no longer pending. It outlasts an outage, for as long as the Ask lives."""
        return drive(protocol.wait(self.connection, action))

    def redeem(self, action: Action) -> Grant:
        """Raises `NotRunError` unless this attempt ends up holding the grant."""
        return drive(protocol.redeem(self.connection, action, str(uuid4())))

    def report(self, grant: Grant, ok: bool, result: Any = None) -> Action:
        return drive(protocol.report(self.connection, grant, ok, result))

    def cancel(self, id: str) -> Action:
        return drive(protocol.cancel(self.connection, id))


class AsyncSayso(Client):
    """The methods of `Sayso`, for asyncio. Cancelling a task that waits in `permit` withdraws its Ask."""

    async def permit(self, tool: str, args: Args = None, **call: Unpack[Call]) -> Grant:
        return await adrive(protocol.permit(self.connection, tool, args or {}, self.call_of(call)))

    async def perform(self, grant: Grant, tool: Callable[[dict[str, Any]], Awaitable[T] | T]) -> T:
        return cast(T, await adrive(protocol.perform(self.connection, grant, tool)))

    async def submit(self, tool: str, args: Args = None, **call: Unpack[Call]) -> Action:
        return await adrive(protocol.submit(self.connection, tool, args or {}, self.call_of(call)))

    async def get(self, id: str, wait: float = 0) -> Action:
        return await adrive(protocol.get(self.connection, id, wait))

    async def wait(self, action: Action) -> Action:
        return await adrive(protocol.wait(self.connection, action))

    async def redeem(self, action: Action) -> Grant:
        return await adrive(protocol.redeem(self.connection, action, str(uuid4())))

    async def report(self, grant: Grant, ok: bool, result: Any = None) -> Action:
        return await adrive(protocol.report(self.connection, grant, ok, result))

    async def cancel(self, id: str) -> Action:
        return await adrive(protocol.cancel(self.connection, id))
