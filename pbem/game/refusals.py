"""Why the engine turns a command down."""

from enum import StrEnum


class Reason(StrEnum):
    NOT_RUNNING = "not-running"
    SENDER_DEAD = "sender-dead"
    NOT_DAY = "not-day"
    NOT_NIGHT = "not-night"
    NO_TARGET = "no-target"
    TARGET_DEAD = "target-dead"
    TARGET_SELF = "target-self"
    NO_ABILITY = "no-ability"
    USED_UP = "used-up"
    KILL_OR_ACTION = "kill-or-action"


class Refused(Exception):
    """Raised before any event, so a refused command changes nothing."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


def require(condition: object, otherwise: Reason) -> None:
    if not condition:
        raise Refused(otherwise)
