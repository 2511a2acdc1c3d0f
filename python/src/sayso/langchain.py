"""Guards the tool calls of LangChain's `create_agent`. Needs the `langchain` extra."""

from langchain.agents.middleware import AgentMiddleware

from .langgraph import ToolGuard

__all__ = ["SaysoMiddleware"]


class SaysoMiddleware(ToolGuard, AgentMiddleware):
    """Put it last among the middleware, so that no other changes a call after its approval."""
