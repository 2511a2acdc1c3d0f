"""Guards the tool calls of a LangGraph graph. Needs the `langgraph` extra."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Any

from langchain_core.messages import HumanMessage, ToolMessage
from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.prebuilt.tool_node import ToolCallRequest, ToolNode
from langgraph.types import Command, interrupt

from . import _protocol as protocol
from ._call import Call
from ._client import Client
from ._errors import NotRunError, RequestError
from ._steps import Flow, adrive, drive

__all__ = ["ToolGuard", "tool_node"]

Result = ToolMessage | Command[Any]
#: The very last is often only "yes, go on".
TASK_MESSAGES = 3


def _found_in(request: ToolCallRequest) -> Call:
    """What the graph knows of a call."""
    state = request.state
    messages = state.get("messages") if isinstance(state, Mapping) else getattr(state, "messages", state)
    messages = messages if isinstance(messages, list) else []
    said = [str(message.text) for message in messages if isinstance(message, HumanMessage)]
    call: Call = {"task": "\n\n".join(list(filter(None, said))[-TASK_MESSAGES:])}
    if id := request.tool_call["id"]:
        # Some models give the same id again in a later turn.
        call["call_id"] = f"{id}#{sum(isinstance(each, ToolMessage) and each.tool_call_id == id for each in messages)}"
    if (thread := request.runtime.config.get("configurable", {}).get("thread_id")) is not None:
        call["run"] = str(thread)
    if request.tool:
        call["description"] = request.tool.description
        call["schema"] = convert_to_openai_tool(request.tool)["function"].get("parameters", {})
    return call


def _read(result: Any) -> tuple[bool, Any]:
    return (result.status != "error", result.content) if isinstance(result, ToolMessage) else (True, result)


def _with_notice(result: Any, notice: str | None) -> Any:
    if not (notice and isinstance(result, ToolMessage)):
        return result
    content = result.content
    told = f"{notice}\n{content}" if isinstance(content, str) else [{"type": "text", "text": notice}, *content]
    return result.model_copy(update={"content": told})


class ToolGuard:
    """A tool node's `wrap_tool_call` and `awrap_tool_call`. With `suspend`, an Ask interrupts the graph."""

    def __init__(self, sayso: Client, *, suspend: bool = False) -> None:
        self._sayso = sayso
        self._suspend = suspend

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Result]) -> Result:
        return drive(self._flow(request, handler))

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[Result]]
    ) -> Result:
        return await adrive(self._flow(request, handler))

    def _flow(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Any]) -> Flow[Result]:
        to, proposed = self._sayso.connection, request.tool_call
        found = _found_in(request)
        call: Call = {**found, **self._sayso.call_of({})}
        if self._suspend:
            # A thread has the same name in the process that resumes it.
            call["run"] = found.get("run", "")
            yield from self._interrupt_at_ask(request, call)
        try:
            grant = yield from protocol.permit(to, proposed["name"], proposed["args"], call)
        except NotRunError as error:
            why = yield from protocol.explain(to, error)
            return ToolMessage(why, name=proposed["name"], tool_call_id=proposed["id"], status="error")
        result = yield from protocol.perform(
            to, grant, lambda args: handler(request.override(tool_call={**proposed, "args": args})), _read
        )
        told: Result = _with_notice(result, grant.action.edit_notice)
        return told

    def _interrupt_at_ask(self, request: ToolCallRequest, call: Call) -> Flow[None]:
        if not (call["run"] and call.get("call_id")):
            raise ValueError("To suspend, the graph needs a checkpointer and a thread_id, and each tool call an id.")
        proposed = request.tool_call
        try:
            ask = yield from protocol.submit(self._sayso.connection, proposed["name"], proposed["args"], call)
        except (RequestError, TypeError):
            # Running the call submits it again, and fails closed there.
            return
        if ask.status == "pending" and (on_ask := call.get("on_ask")):
            yield partial(on_ask, ask)
        # It returns once for each resume so far, and then raises. No resume value stands in for the reviewer.
        while ask.status == "pending":
            interrupt({"sayso": {"id": ask.id, "url": ask.url, "question": ask.question}})


def tool_node(
    sayso: Client, tools: Sequence[BaseTool | Callable[..., Any]], *, suspend: bool = False, **options: Any
) -> ToolNode:
    """A `ToolNode` whose tools each run only on Sayso's grant. Further options are the node's own."""
    guard = ToolGuard(sayso, suspend=suspend)
    return ToolNode(tools, wrap_tool_call=guard.wrap_tool_call, awrap_tool_call=guard.awrap_tool_call, **options)
