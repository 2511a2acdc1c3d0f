"""The protocol is written once, as generators of steps. One function here takes them in a thread, and one in a task."""

import asyncio
import inspect
import ssl
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, cast

import httpx

T = TypeVar("T")


@dataclass(frozen=True)
class Pause:
    seconds: float


#: A request gives its response, and a function its result. A step's failure is raised where it was yielded.
Step = httpx.Request | Pause | Callable[[], Any]
Flow = Generator[Step, Any, T]


@cache
def _certificates() -> ssl.SSLContext:
    return ssl.create_default_context()


def _take(http: httpx.Client | httpx.AsyncClient, step: Step) -> Any:
    if isinstance(step, Pause):
        return (time.sleep if isinstance(http, httpx.Client) else asyncio.sleep)(step.seconds)
    return http.send(step) if isinstance(step, httpx.Request) else step()


def drive(flow: Flow[T]) -> T:
    # The key goes to Sayso alone: through no proxy of the environment, and after no redirect.
    with httpx.Client(verify=_certificates(), trust_env=False) as http:
        try:
            step = next(flow)
            while True:
                try:
                    value = _take(http, step)
                except BaseException as error:
                    step = flow.throw(error)
                else:
                    step = flow.send(value)
        except StopIteration as end:
            return cast(T, end.value)


async def adrive(flow: Flow[T]) -> T:
    # A client for each flow, because its connections belong to one event loop.
    async with httpx.AsyncClient(verify=_certificates(), trust_env=False) as http:
        try:
            step = next(flow)
            while True:
                try:
                    value = _take(http, step)
                    value = await value if inspect.isawaitable(value) else value
                except BaseException as error:
                    step = flow.throw(error)
                else:
                    step = flow.send(value)
        except StopIteration as end:
            return cast(T, end.value)
