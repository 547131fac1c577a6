"""Levels of detail from plain arrays."""

import functools
from collections.abc import Sequence
from typing import Any, Self, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _declarations as d
from . import _native as c
from ._convert import PACKAGE, Bytes, as_array
from ._errors import ArgumentError, FormatError

__all__ = ["Chain"]


@functools.cache
def _load() -> None:
    c.load_chains(PACKAGE / "lib" / "libvistalod_chain.so")


class Chain(Sequence[d.ChainLevel]):
    """A mesh's levels, the finest first. `bytes` of it can be stored, and read back by Chain()."""

    def __init__(self, stored: Bytes) -> None:
        _load()
        self._bytes = memoryview(stored).tobytes()  # type: ignore[arg-type]
        self._count = c.vista_chain_level_count(self._bytes)
        if not self._count:
            raise FormatError("these bytes are not a chain")

    @classmethod
    def build(
        cls,
        positions: ArrayLike,
        indices: ArrayLike,
        *,
        normals: ArrayLike | None = None,
        attributes: ArrayLike | None = None,
        foliage: ArrayLike | None = None,
        locked: ArrayLike | None = None,
        levels: int = 3,
        ratio: float = 0.5,
        max_error: float = 0,
        threads: int = 0,
    ) -> Self:
        """Simplifies triangles. The arrays but `indices` have an element for each vertex.

        Where `attributes` differ at one position there is a seam. See chain.h for the rest.
        """
        _load()
        vertices = as_array(positions, np.float32, 3)
        mesh: dict[str, Any] = {
            "positions": vertices,
            "indices": np.ravel(indices),
            "normals": normals,
            "foliage": foliage,
            "locked": locked,
            "levels": levels,
            "ratio": ratio,
            "max_error": max_error,
            "threads": threads,
        }
        if attributes is not None:
            values = np.array(attributes)
            if values.shape[:1] != vertices.shape[:1] or not values.size or values.dtype.hasobject:
                raise ArgumentError("attributes: expected numbers for each vertex")
            mesh |= {"attributes": values.tobytes(), "attribute_size": values[:1].nbytes}
        room = np.empty(c.vista_chain_bound(mesh), np.uint8)
        return cls(room[: c.vista_chain_build(mesh, room)])

    @property
    def hash(self) -> int:
        return c.vista_chain_hash(self._bytes)

    def __bytes__(self) -> bytes:
        return self._bytes

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, index: int) -> d.ChainLevel: ...
    @overload
    def __getitem__(self, index: slice) -> list[d.ChainLevel]: ...
    def __getitem__(self, index: int | slice) -> d.ChainLevel | list[d.ChainLevel]:
        if isinstance(index, slice):
            return [self[each] for each in range(self._count)[index]]
        return c.vista_chain_parse(self._bytes, range(self._count)[index])
