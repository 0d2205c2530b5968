"""The one exception that the command reports without a traceback."""


class UserError(Exception):
    """A mistake in the user's input. The message names the cause."""
