"""The Python side of test/integrations/conformance.ts. Each line of input is a job, answered by a line with its id."""

import asyncio
import base64
import json
import pickle
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor

import sayso

PRINTING = threading.Lock()


def say(**message):
    with PRINTING:
        print(json.dumps(message), flush=True)


class Agent:
    def __init__(self, job):
        self.job, self.settings, self.calls, self.tool = job, job["settings"], job["calls"], job["tool"]
        self.options = {name: self.settings.get(name) for name in ("url", "key", "service", "retries")}
        self.options["timeout"] = self.settings.get("timeoutSeconds")

    def refund(self, **args):
        say(id=self.job["id"], ran=args)
        if args["order"] == 500:
            raise ValueError("the bank is closed")
        return f"refunded {args['amount']}"


class Decorated(Agent):
    def turn(self):
        with ThreadPoolExecutor(len(self.calls)) as pool:
            return list(pool.map(self.call, self.calls))

    def call(self, call):
        def refund(order: int, amount: float, extra=None):
            """Refunds an order."""
            return self.refund(order=order, amount=amount, **({"extra": extra} if extra else {}))

        notices = []
        guard = sayso.Sayso(**self.options).guard(call_id=call["id"], on_edit=lambda it: notices.append(it.edit_notice))
        try:
            with sayso.run(run=self.settings["run"], task=self.settings["task"]):
                result = guard(refund)(**call["args"])
            return "\n".join([*notices, result])
        except (sayso.NotRunError, ValueError) as error:
            return str(error)


class Async(Agent):
    def turn(self):
        async def at_once():
            return await asyncio.gather(*map(self.call, self.calls))

        with sayso.run(run=self.settings["run"], task=self.settings["task"]):
            return asyncio.run(at_once())

    async def call(self, call):
        async def refund(args):
            return self.refund(**args)

        client = sayso.AsyncSayso(**self.options)
        specification = {name: self.tool[name] for name in ("description", "schema")}
        try:
            grant = await client.permit("refund", call["args"], call_id=call["id"], **specification)
            return "\n".join(filter(None, [grant.action.edit_notice, await client.perform(grant, refund)]))
        except (sayso.NotRunError, ValueError) as error:
            return str(error)


class LangGraph(Agent):
    def turn(self):
        return self.told(self.invoke({"messages": [("user", self.settings["task"])]}))

    def suspend(self):
        from langgraph.checkpoint.memory import InMemorySaver

        saver = InMemorySaver()
        state = self.invoke({"messages": [("user", self.settings["task"])]}, saver)
        saved = {"storage": dict(saver.storage), "writes": dict(saver.writes), "blobs": dict(saver.blobs)}
        return base64.b64encode(pickle.dumps((saved, [each.id for each in state["__interrupt__"]]))).decode()

    def resume(self):
        from langgraph.checkpoint.memory import InMemorySaver
        from langgraph.types import Command

        saver = InMemorySaver()
        saved, interrupts = pickle.loads(base64.b64decode(self.job["saved"]))
        for name, table in saved.items():
            getattr(saver, name).update(table)
        return self.told(self.invoke(Command(resume=dict.fromkeys(interrupts, True)), saver))

    def told(self, state):
        results = {message.tool_call_id: message.content for message in state["messages"] if message.type == "tool"}
        return [results.get(call["id"]) for call in self.calls]

    def invoke(self, given, saver=None):
        from langchain_core.language_models import BaseChatModel
        from langchain_core.messages import AIMessage
        from langchain_core.outputs import ChatGeneration, ChatResult
        from langchain_core.tools import StructuredTool

        calls = [{"name": "refund", **call} for call in self.calls]

        class Scripted(BaseChatModel):
            _llm_type = property(lambda _: "scripted")

            def bind_tools(self, *_, **__):
                return self

            def _generate(self, messages, *_, **__):
                reply = AIMessage("", tool_calls=calls if messages[-1].type == "human" else [])
                return ChatResult(generations=[ChatGeneration(message=reply)])

        refund = StructuredTool(
            name="refund", description=self.tool["description"], args_schema=self.tool["schema"], func=self.refund
        )
        config = {"configurable": {"thread_id": self.settings["run"]}, "max_concurrency": 32}
        return self.run_graph(Scripted(), [refund], saver, given, config)

    def run_graph(self, model, tools, saver, given, config):
        from langgraph.graph import START, MessagesState, StateGraph
        from langgraph.prebuilt import tools_condition

        from sayso.langgraph import tool_node

        node = tool_node(sayso.Sayso(**self.options), tools, suspend=bool(saver), handle_tool_errors=True)
        graph = StateGraph(MessagesState).add_node("tools", node)
        graph.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
        graph.add_edge(START, "model").add_conditional_edges("model", tools_condition).add_edge("tools", "model")
        return graph.compile(saver).invoke(given, config)


class LangChain(LangGraph):
    def run_graph(self, model, tools, saver, given, config):
        from langchain.agents import create_agent
        from langchain.agents.middleware import ToolRetryMiddleware

        from sayso.langchain import SaysoMiddleware

        guard = SaysoMiddleware(sayso.AsyncSayso(**self.options), suspend=bool(saver))
        agent = create_agent(model, tools, middleware=[ToolRetryMiddleware(max_retries=0), guard], checkpointer=saver)
        return asyncio.run(agent.ainvoke(given, config))


def work(job):
    try:
        say(id=job["id"], result=getattr(globals()[job["agent"]](job), job["do"])())
    except Exception:
        say(id=job["id"], error=traceback.format_exc())


if __name__ == "__main__":
    for line in sys.stdin:
        threading.Thread(target=work, args=[json.loads(line)], daemon=True).start()
