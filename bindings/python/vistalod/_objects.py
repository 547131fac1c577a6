"""What the package's objects have in common."""

import contextlib
from abc import ABC, abstractmethod
from typing import Any, Self, SupportsIndex

from . import _native as c
from ._errors import Error, NotFoundError, StaleError

__all__ = ["allocated_bytes"]

HEAP = c.heap()
with contextlib.suppress(Error):  # where SQLite is the system's, it may be in use already
    c.vista_sqlite_set_allocator(HEAP)


def allocated_bytes() -> int:
    """The memory that the runtime holds now, for all scenes together."""
    return c.heap_bytes()


class Resource(ABC):
    """It is freed by `close`, at the end of a `with` block, or when nothing refers to it."""

    _handle: c.Handle

    @abstractmethod
    def close(self) -> None:
        """Frees it, once calls on other threads have returned. Later calls raise StaleError."""

    @property
    def closed(self) -> bool:
        return self._handle.closed

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Id(int):
    """An id with methods. It equals the plain number that results and arrays have for it.

    Dropping one ends nothing.
    """

    _handle: c.Handle

    def __new__(cls, number: SupportsIndex, handle: c.Handle) -> Self:
        made = super().__new__(cls, number)
        made._handle = handle
        return made

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self & 0xFFFFFFFF}:{self >> 32}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return int, (int(self),)


class ScopedId(Id):
    """One that a `with` block ends, unless it has ended already."""

    def _end(self) -> None:
        raise NotImplementedError

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with contextlib.suppress(NotFoundError, StaleError):
            self._end()
