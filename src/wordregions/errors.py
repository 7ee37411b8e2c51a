"""The error that users are meant to read."""


class InputError(ValueError):
    """A file, setting or argument cannot be used. The message names it and gives the cause."""
