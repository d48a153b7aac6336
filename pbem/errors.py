"""The one error that is meant for people, and how any other may be logged."""

import traceback
from pathlib import Path


class InputError(ValueError):
    """Bad input. The message is one line that names the cause and, where it can, the fix."""


def describe_fault(error: BaseException) -> str:
    """Its type and place. Its text may quote a mail, or name a role or a recipient."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
