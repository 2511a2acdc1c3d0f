from ._action import Action


class RequestError(Exception):
    """Sayso could not be reached, answered nonsense, or turned the request down. Without a reply, `status` is 0."""

    def __init__(self, message: str, status: int = 0, code: str = "unreachable") -> None:
        super().__init__(message)
        self.status = status
        self.code = code

    @property
    def is_passing(self) -> bool:
        return self.status in (0, 429) or self.status >= 500


class NotRunError(Exception):
    """The tool did not run. The message is written for the agent's model: what happened, why, and whether to retry."""

    def __init__(self, message: str, action: Action | None = None) -> None:
        super().__init__(message)
        #: None if Sayso never answered.
        self.action = action
