"""The one error that is meant for people."""


class InputError(ValueError):
    """Bad input. The message is one line that names the cause and, where it can, the fix."""
