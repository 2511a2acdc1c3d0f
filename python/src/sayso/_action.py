from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from ._json import dumps

Status = Literal["cleared", "pending", "approved", "denied", "answered", "refused", "expired", "cancelled"]
_NO_RETRY = "Do not retry it, or reach the same result another way."


@dataclass(frozen=True)
class Decision:
    decision: Literal["approve", "deny", "answer"]
    by: str
    note: str | None
    edited: bool


@dataclass(frozen=True)
class Action:
    """One proposed tool call. `raw` is the server's whole reply."""

    id: str
    url: str
    tool: str
    #: The ones to run: the reviewer's, after an edit.
    args: dict[str, Any]
    route: Literal["execute", "ask", "refuse"]
    status: Status
    rationale: str
    question: str | None
    decision: Decision | None
    #: True only in the reply to the attempt that holds the grant.
    redeemed: bool
    raw: dict[str, Any] = field(repr=False)

    @classmethod
    def from_reply(cls, reply: Any) -> "Action":
        """Raises KeyError or TypeError for anything but an action."""
        if not (
            isinstance(reply["id"], str) and isinstance(reply["args"], dict) and reply["status"] in get_args(Status)
        ):
            raise TypeError("not an action")
        made = reply["decision"]
        return cls(
            **{name: reply[name] for name in ("id", "url", "tool", "args", "route", "status", "rationale", "question")},
            decision=made and Decision(made["decision"], made["by"], made["note"], made["edited"]),
            redeemed=reply["redeemed"] is True,
            raw=reply,
        )

    @property
    def holds_grant(self) -> bool:
        return self.status in ("cleared", "approved")

    @property
    def edit_notice(self) -> str | None:
        """Tells the model that other arguments ran than its own, lest it propose its own again."""
        if not (self.decision and self.decision.edited):
            return None
        return (
            f"A reviewer edited this call, and {self.tool} ran with {dumps(self.args)}.{self._their_note}\n"
            "Do not repeat it with the original arguments."
        )

    @property
    def why_not_run(self) -> str:
        """Why it gives no grant, in words for the agent's model."""
        if self.holds_grant and self.raw.get("redeemedAt"):
            return f"{self.tool} was not run again: this call has already been run once. Do not retry."
        if self.status == "answered" and self.decision:
            return f"{self.tool} was not run. A reviewer answered: {self.decision.note}\nAct on that answer."
        why = {
            "pending": f"it is waiting for a reviewer at {self.url}. Retry the same call later.",
            "denied": f"a reviewer denied it.{self._their_note}\n{_NO_RETRY}",
            "refused": f"it was refused. {self.rationale}\n{_NO_RETRY}",
            "expired": "nobody decided in time. Tell the user, and retry only if they ask.",
            "cancelled": "it was withdrawn. Retry only if the user asks.",
        }.get(self.status, "its permission expired or was suspended. You may submit it again.")
        return f"{self.tool} was not run: {why}"

    @property
    def _their_note(self) -> str:
        return f" Their note: {self.decision.note}" if self.decision and self.decision.note else ""


@dataclass(frozen=True)
class Grant:
    """The right to run `action.args` once."""

    action: Action
    attempt: str
