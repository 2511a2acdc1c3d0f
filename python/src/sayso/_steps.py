"""The protocol is written once, as generators of steps. One function here takes them in a thread, and one in a task."""

import asyncio
import inspect
import ssl
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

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


def drive(flow: Flow[T]) -> T:
    # The key goes to Sayso alone: through no proxy of the environment, and after no redirect.
    with httpx.Client(verify=_certificates(), trust_env=False) as http:
        advance: Callable[[Any], Step] = flow.send
        value: Any = None
        while True:
            try:
                step = advance(value)
            except StopIteration as end:
                result: T = end.value
                return result
            try:
                if isinstance(step, Pause):
                    time.sleep(step.seconds)
                else:
                    value = http.send(step) if isinstance(step, httpx.Request) else step()
                advance = flow.send
            except BaseException as error:
                advance, value = flow.throw, error


async def adrive(flow: Flow[T]) -> T:
    # A client for each flow, because its connections belong to one event loop.
    async with httpx.AsyncClient(verify=_certificates(), trust_env=False) as http:
        advance: Callable[[Any], Step] = flow.send
        value: Any = None
        while True:
            try:
                step = advance(value)
            except StopIteration as end:
                result: T = end.value
                return result
            try:
                if isinstance(step, Pause):
                    await asyncio.sleep(step.seconds)
                else:
                    value = http.send(step) if isinstance(step, httpx.Request) else step()
                    value = await value if inspect.isawaitable(value) else value
                advance = flow.send
            except BaseException as error:
                advance, value = flow.throw, error
