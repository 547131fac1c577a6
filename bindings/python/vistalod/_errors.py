"""One exception for each way in which a call can fail."""

__all__ = [
    "ArgumentError",
    "DuplicateError",
    "Error",
    "FileError",
    "FormatError",
    "LimitError",
    "NotFoundError",
    "OutOfMemoryError",
    "StaleError",
    "StoppedError",
]


class Error(Exception):
    """A call was refused. The message names the place and the cause."""


class ArgumentError(Error, ValueError):
    """A value is out of its range, or an array has the wrong shape."""


class NotFoundError(Error, LookupError):
    """A name is unknown, or an id is stale."""


class DuplicateError(Error, ValueError):
    """A name or an id is taken."""


class OutOfMemoryError(Error, MemoryError):
    """Memory ran out."""


class FileError(Error, OSError):
    """A file or a URL cannot be read or written."""


class FormatError(Error, ValueError):
    """A file is damaged, or of another kind."""


class LimitError(Error):
    """Something is past a stated limit or a cap."""


class StoppedError(Error):
    """Work was stopped on request."""


class StaleError(Error, RuntimeError):
    """An object is closed, or a result is of an earlier update."""


BY_STATUS = (
    Error,
    ArgumentError,
    NotFoundError,
    DuplicateError,
    OutOfMemoryError,
    FileError,
    FormatError,
    LimitError,
    StoppedError,
)

for _each in (*BY_STATUS, StaleError):
    _each.__module__ = "vistalod"  # as a traceback shows it
