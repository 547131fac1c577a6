"""Changing a flat world while it runs. docs/edits.md shows it in use."""

from typing import Any, Unpack

from . import _declarations as d
from . import _native as c
from ._convert import Bytes, Path, Vector

__all__ = ["Edits"]


class Edits:
    """A scene's edits. They show from its next update or the one after."""

    def __init__(self, scene: c.Handle) -> None:
        self._handle = scene

    def add(self, model: str, position: Vector, **options: Unpack[d.InstanceOptions]) -> int:
        """Places one of the world's models, and returns the instance's id."""
        return c.vista_edit_add(self._handle, {**options, "model": model, "position": position})

    def move(
        self, id: int, position: Vector, rotation: Vector | None = None, scale: Vector | None = None
    ) -> None:
        """Takes an instance that is in memory, or that was ever added or moved."""
        c.vista_edit_move(self._handle, id, position, rotation, scale)

    def remove(self, id: int) -> None:
        """Takes a building too."""
        c.vista_edit_remove(self._handle, id)

    def raise_ground(self, center: Vector, radius: float, height: float) -> None:
        """Raises the middle of a disc, or lowers it, and less and less towards the rim."""
        c.vista_edit_raise(self._handle, center, radius, height)

    def cut_hole(self, center: Vector, radius: float) -> None:
        c.vista_edit_hole(self._handle, center, radius)

    def fill_hole(self, center: Vector, radius: float) -> None:
        c.vista_edit_fill(self._handle, center, radius)

    @property
    def are_shown(self) -> bool:
        """Whether the last update had all edits so far."""
        return c.vista_edits_are_shown(self._handle)

    @property
    def moment(self) -> int:
        """Names all that has been edited and hidden so far. The beginning is 0."""
        return c.vista_edits_moment(self._handle)

    def take(self, since: int = 0) -> bytes:
        """The changes since a moment."""
        return c.vista_edits_take(self._handle, since)

    def apply(self, changes: Bytes) -> None:
        """Makes those changes, after the scene's own."""
        c.vista_edits_apply(self._handle, changes)

    def replace(self, changes: Bytes | None) -> None:
        """Puts them in place of all edits and all that is hidden. With None there are none."""
        c.vista_edits_replace(self._handle, changes)

    def save(self, path: Path) -> None:
        c.vista_edits_save(self._handle, path)

    def load(self, path: Path) -> None:
        c.vista_edits_load(self._handle, path)

    def review(self, within: tuple[Vector, Vector] | None = None) -> list[d.StaleEdit]:
        """The edits, in a box or anywhere, that the world on show gives nothing to act on."""
        visits: list[Any] = []
        c.vista_edits_review(self._handle, within, visits)
        return [edit for _, edit in visits]

    @property
    def stats(self) -> d.EditStats:
        return c.vista_edits_read_stats(self._handle)
