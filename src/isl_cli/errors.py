"""The errors that the command reports without a traceback."""


class UserError(Exception):
    """An invalid argument, file or environment. The message names the cause."""


class UnavailableError(UserError):
    """A notebook needs an optional package or a download that is not available."""
