"""What only the Python client does. test/integrations/python.check.ts runs it, against a server of its own."""

import asyncio
import os
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import Enum
from pathlib import Path
from typing import Literal
from uuid import uuid4

import httpx
import pytest
from pydantic import BaseModel

import sayso


class Speed(Enum):
    SLOW = "slow"
    FAST = "fast"


@dataclass
class Line:
    price: Decimal
    day: date


class Address(BaseModel):
    city: str


def approve(action, args=None):
    body = '{"decision":"approve"' + (f',"args":{args}}}' if args else "}")
    headers = {"authorization": f"Bearer {os.environ['REVIEWER_KEY']}"}
    url = f"{os.environ['SAYSO_URL']}/api/v1/actions/{action.id}/decision"
    return httpx.post(url, content=body, headers=headers, trust_env=False).raise_for_status()


def asking(on_ask, kind=sayso.Sayso):
    return kind(service=f"shop-{uuid4()}", ask={"question": "May I?"}, on_ask=on_ask)


def test_the_reviewer_sees_every_value_exactly_and_the_tool_gets_the_callers_own():
    seen = []

    class Shop:
        @asking(lambda action: (seen.append(action), approve(action))).guard(name="ship", exclude=["session"])
        def send(self, session, id, lines, *rest, speed=Speed.SLOW, **more):
            return session, id, lines, rest, speed, more

    session, lines = object(), [Line(Decimal("0.10000000000000000001"), date(2027, 1, 2))]
    result = Shop().send(session, 2**70, lines, 1e300, to=Path("/a"))
    assert result == (session, 2**70, lines, (1e300,), Speed.SLOW, {"to": Path("/a")})
    assert result[2] is lines
    assert seen[0].tool == "ship"
    assert seen[0].args == {
        "id": 2**70,
        "lines": [{"price": Decimal("0.10000000000000000001"), "day": "2027-01-02"}],
        "rest": [1e300],
        "speed": "slow",
        "more": {"to": "/a"},
    }


def test_an_edit_arrives_in_the_types_that_it_replaces():
    edit = '{"lines":[{"price":2.5,"day":"2027-03-04"}],"speed":"fast","to":{"city":"Oslo"}}'

    @asking(lambda action: approve(action, edit)).guard
    def ship(lines, speed, to):
        return lines, speed, to

    result = ship([Line(Decimal(1), date(2027, 1, 2))], Speed.SLOW, Address(city="Rome"))
    assert result == ([Line(Decimal("2.5"), date(2027, 3, 4))], Speed.FAST, Address(city="Oslo"))
    assert isinstance(result[0][0].price, Decimal)


@pytest.mark.parametrize(
    ("given", "edit"),
    [(Speed.SLOW, '"warp"'), (date(2027, 1, 2), "3"), (Address(city="Rome"), '{"city":"Oslo","floor":2}')],
)
def test_an_edit_that_does_not_fit_runs_nothing(given, edit):
    ship = asking(lambda action: approve(action, f'{{"how":{edit}}}')).guard(name="ship")(
        lambda how: pytest.fail("ran")
    )
    with pytest.raises(sayso.NotRunError, match="cannot take a reviewer's edit"):
        ship(given)


def test_annotations_become_the_schema_that_an_edit_is_checked_against():
    def review(action):
        for wrong in ('{"n":"1","mode":"a"}', '{"n":1,"mode":"c"}', '{"n":1,"mode":"a","other":1}'):
            with pytest.raises(httpx.HTTPStatusError, match="422"):
                approve(action, wrong)
        approve(action, '{"n":null,"mode":"b"}')

    @asking(review).guard
    def count(n: int | None, mode: Literal["a", "b"] = "a"):
        return n, mode

    assert count(1) == (None, "b")


def test_a_value_that_changes_during_the_wait_runs_nothing():
    paths = ["a.txt"]
    client = asking(lambda action: (paths.append("b.txt"), approve(action)))
    with pytest.raises(sayso.NotRunError, match="changed while it waited"):
        client.guard(name="remove")(lambda paths: pytest.fail("ran"))(paths)


@pytest.mark.parametrize("value", [float("nan"), Decimal("Infinity"), {1: 2}, {1, 2}, b"x", object()])
def test_what_json_cannot_carry_is_named(value):
    with pytest.raises(sayso.NotRunError, match=r"args\.a\.0 .* which JSON cannot carry"):
        sayso.Sayso(service="shop").permit("ship", {"a": [value]})


def test_a_cancelled_task_and_ctrl_c_withdraw_their_asks():
    asks = []

    async def give_up():
        asked = asyncio.Event()

        @asking(lambda action: (asks.append(action), asked.set()), sayso.AsyncSayso).guard
        async def ship():
            pytest.fail("ran")

        task = asyncio.create_task(ship())
        await asked.wait()
        task.cancel()
        await task

    def interrupt(action):
        asks.append(action)
        raise KeyboardInterrupt

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(give_up())
    with pytest.raises(KeyboardInterrupt):
        asking(interrupt).permit("ship")
    assert [sayso.Sayso().get(ask.id).status for ask in asks] == ["cancelled", "cancelled"]


def test_step_by_step_a_grant_is_redeemed_once():
    client = asking(None)
    with sayso.run(task="Ship it.") as name:
        ask = client.submit("ship", call_id="1", description="Ships.")
        assert client.submit("ship", call_id="1", description="Ships, reworded.").id == ask.id
    assert (ask.status, ask.raw["run"]) == ("pending", name)
    approve(ask)
    grant = client.redeem(client.wait(ask))
    assert client.report(grant, True, {"id": 1}).raw["outcome"]["flags"] == []
    with pytest.raises(sayso.NotRunError, match="already been run once"):
        client.redeem(grant.action)


def test_mistakes_in_the_set_up_are_named(monkeypatch):
    with pytest.raises(TypeError, match="no option named personna"):
        sayso.Sayso(personna="support")
    with pytest.raises(TypeError, match="exclude names db"):
        sayso.Sayso().guard(exclude=["db"])(lambda order: None)
    with pytest.raises(sayso.NotRunError, match="service: "):
        sayso.Sayso().permit("ship")
    monkeypatch.delenv("SAYSO_KEY")
    with pytest.raises(sayso.NotRunError, match="Set SAYSO_KEY"):
        sayso.Sayso(service="shop").permit("ship")
