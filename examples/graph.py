"""pip install "./python[langgraph]" && SAYSO_KEY=… python examples/graph.py"""

from uuid import uuid4

from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command

from sayso import Sayso
from sayso.langgraph import tool_node


def refund(order: int, amount: int) -> str:
    """Sends money back to the customer's card."""
    return f"Refunded {amount} on order {order}."


def model(_: MessagesState) -> MessagesState:
    """A scripted model, so that the example needs no account. Put your own in its place."""
    call = {"name": "refund", "args": {"order": 1009, "amount": 600}, "id": "call_1"}
    return {"messages": [AIMessage("", tool_calls=[call])]}


sayso = Sayso(service="billing")
builder = StateGraph(MessagesState).add_node(model).add_node("tools", tool_node(sayso, [refund], suspend=True))
graph = builder.add_edge(START, "model").add_edge("model", "tools").compile(InMemorySaver())

thread = {"configurable": {"thread_id": str(uuid4())}}
state = graph.invoke({"messages": "Look into the duplicate charge on order 1009."}, thread)
if "__interrupt__" in state:
    # With a lasting checkpointer, the rest could happen in another process, hours later.
    ask = state["__interrupt__"][0].value["sayso"]
    print(f"Waiting for a reviewer: {ask['url']}")
    sayso.wait(sayso.get(ask["id"]))
    state = graph.invoke(Command(resume=True), thread)
print(state["messages"][-1].content)
