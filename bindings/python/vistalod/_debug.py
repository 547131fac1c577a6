"""Debug lines and profiling zones. docs/debugging.md shows them in use."""

import contextlib
import math
from collections.abc import Iterator
from typing import Any

from numpy.typing import ArrayLike

from . import _declarations as d
from . import _native as c
from ._convert import Path, Vector
from ._errors import LimitError
from ._objects import HEAP, Resource, ScopedId

__all__ = ["Lines", "Profiler", "level_color"]

WHITE = 0xFFFFFFFF


class Lines(ScopedId):
    """A buffer of lines, until it is destroyed or its `with` block ends. Colours are 0xRRGGBBAA."""

    def destroy(self) -> None:
        c.vista_lines_destroy(self._handle, self)

    _end = destroy

    def clear(self) -> None:
        c.vista_lines_clear(self._handle, self)

    def add(
        self, start: Vector, end: Vector, color: int = WHITE, end_color: int | None = None
    ) -> None:
        last = color if end_color is None else end_color
        c.vista_lines_add(self._handle, self, start, end, color, last)

    def add_tiles(self, view: int = 0) -> None:
        """The box of each tile that the view draws, coloured by level."""
        c.vista_lines_add_tiles(self._handle, self, view)

    def add_frustum(self, view: int, length: float, color: int = WHITE) -> None:
        c.vista_lines_add_frustum(self._handle, self, view, length, color)

    def add_route(self, points: ArrayLike, color: int = WHITE) -> None:
        c.vista_lines_add_route(self._handle, self, points, color)

    def add_navigation(self, center: Vector, radius: float, color: int = WHITE) -> None:
        """The edges of what can be walked, in the tiles that are in memory."""
        c.vista_lines_add_nav(self._handle, self, center, radius, color)


def level_color(level: int) -> int:
    """The colour of a level of a tile or a model."""
    return c.vista_level_color(level)


class Profiler(Resource):
    """Records zones, yours and those of the scenes that use it. Any thread may call it.

    It starts with the named batches on. A scene's are "update" and "load".
    """

    def __init__(self, *batches: str) -> None:
        self._handle = c.vista_profiler_create_with(HEAP)
        self._batches: dict[str, int] = {}
        for batch in batches or ("update", "load", "python"):
            self.switch(batch, True)

    def close(self) -> None:
        """A scene that uses it keeps its memory until that is gone."""
        c.vista_profiler_destroy(self._handle)

    def _batch(self, name: str) -> int:
        if name not in self._batches:
            if (batch := c.vista_profiler_batch(self._handle, name)) is None:
                raise LimitError(f"there can be at most {d.MAX_BATCHES} batches")
            self._batches[name] = batch
        return self._batches[name]

    def switch(self, batch: str, on: bool) -> None:
        c.vista_profiler_switch(self._handle, self._batch(batch), on)

    @contextlib.contextmanager
    def zone(self, name: str, batch: str = "python") -> Iterator[None]:
        """Times a `with` block, or as a decorator each call of a function."""
        zone = c.vista_zone_begin(self._handle, self._batch(batch), name)
        try:
            yield
        finally:
            if not self.closed:
                c.vista_zone_end(self._handle, zone)

    def now(self) -> float:
        """Seconds since it was made."""
        return c.vista_profiler_now(self._handle)

    def add(self, name: str, start: float, end: float, batch: str = "python") -> None:
        """A zone that was timed elsewhere, such as on the GPU."""
        c.vista_profiler_add(self._handle, self._batch(batch), name, start, end)

    def zones(self, since: float = -math.inf) -> list[d.TimedZone]:
        """Those that ended after `since`, the latest first. pandas.DataFrame takes the list."""
        visits: list[Any] = []
        c.vista_profiler_visit(self._handle, since, visits)
        return [zone for _, zone in visits]

    def save(self, path: Path) -> None:
        """As Chrome's trace JSON, which Perfetto opens too."""
        c.vista_profiler_save(self._handle, path)
