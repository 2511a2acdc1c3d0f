import os
from dataclasses import dataclass, field
from typing import Any

import httpx

from ._action import Action
from ._errors import RequestError
from ._json import loads
from ._steps import Flow, Pause


def _setting(given: float | None, name: str, fallback: float) -> float:
    text = os.environ.get(name) or str(fallback)
    if given is None and not text.strip().replace(".", "", 1).isdecimal():
        raise ValueError(f"{name} must be a number, and is {text}.")
    return float(text) if given is None else given


def _read(response: httpx.Response) -> Any:
    try:
        reply = loads(response.text)
    except ValueError:
        reply = None
    if response.status_code == 200 and reply is None:
        raise RequestError("The reply is not JSON. Is SAYSO_URL Sayso's address?", 200, "malformed")
    if response.status_code == 200:
        return reply
    error = reply["error"] if isinstance(reply, dict) and isinstance(reply.get("error"), dict) else {}
    message = error.get("message", f"The server answered with status {response.status_code}.")
    raise RequestError(str(message), response.status_code, str(error.get("code", "malformed")))


@dataclass(frozen=True)
class Connection:
    """Requests to one server's `/api/v1`, with time-outs and retries. Every request is safe to repeat."""

    url: str | None
    key: str | None = field(repr=False)
    timeout: float | None
    retries: int | None

    def request(self, method: str, path: str, body: str | None = None, *, key: str = "", wait: float = 0) -> Flow[Any]:
        tries = 0
        while True:
            try:
                return _read((yield from self._send(method, path, body, key, wait)))
            except RequestError as error:
                if not error.is_passing or tries >= _setting(self.retries, "SAYSO_RETRIES", 4):
                    raise
            yield Pause(0.25 * 2**tries)
            tries += 1

    def action(
        self, method: str, path: str, body: str | None = None, *, id: str = "", key: str = "", wait: float = 0
    ) -> Flow[Action]:
        """A request whose reply must be an action, and the one named if `id` is given."""
        reply = yield from self.request(method, path, body, key=key, wait=wait)
        try:
            action = Action.from_reply(reply)
        except (KeyError, TypeError):
            action = None
        if action is None or id not in ("", action.id):
            raise RequestError("The reply is not the action that was asked for.", 200, "malformed")
        return action

    def _send(
        self, method: str, path: str, body: str | None, idempotency_key: str, wait: float
    ) -> Flow[httpx.Response]:
        url = (self.url or os.environ.get("SAYSO_URL") or "http://127.0.0.1:3000").strip().rstrip("/")
        key = (self.key or os.environ.get("SAYSO_KEY", "")).strip()
        if not (key and key.isascii() and key.isprintable()):
            hint = "Set SAYSO_KEY; `sayso key create NAME --role agent` makes one."
            raise RequestError(f"There is no usable key. {hint}", 401, "unauthenticated")
        headers = {"authorization": f"Bearer {key}", "content-type": "application/json"}
        if idempotency_key:
            headers["idempotency-key"] = idempotency_key
        timeout = httpx.Timeout(_setting(self.timeout, "SAYSO_TIMEOUT", 30) + wait).as_dict()
        try:
            response: httpx.Response = yield httpx.Request(
                method, f"{url}/api/v1{path}", headers=headers, content=body, extensions={"timeout": timeout}
            )
        except httpx.TimeoutException as error:
            raise RequestError(f"Sayso at {url} did not answer in time.") from error
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise RequestError(f"Sayso cannot be reached at {url} ({type(error).__name__}).") from error
        return response
