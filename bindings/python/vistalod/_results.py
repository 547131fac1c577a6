"""The results that have more than their fields."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _declarations as d
from . import _native as c
from ._convert import result
from ._errors import ArgumentError, StaleError

__all__ = ["Explanation", "Hit", "Mesh", "Node", "ParticleDraw", "Texture"]


@result("vista_hit")
class Hit(d.HitFields):
    """What one query met. It is true if that was anything."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return self.kind != d.HitKind.NOTHING

    @property
    def height(self) -> float:
        """The y of its position; NaN if it met nothing."""
        return self.position[1] if self else float("nan")


@result("vista_explanation")
class Explanation(d.ExplanationFields):
    """Why an object has its level. Print it."""

    __slots__ = ()

    def __str__(self) -> str:
        return self.text


@result("vista_node")
class Node(d.NodeFields):
    """One blob in memory. It can be read until it is unloaded, and be a key of a dict for ever.

    Its `user` is the package's own.
    """

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self._serial == other._serial

    def __hash__(self) -> int:
        return self._serial

    def __repr__(self) -> str:
        try:
            return f"<Node {self.index}: {self.kind.name.lower()} of {self.layer}>"
        except StaleError:
            return "<Node, unloaded>"


@result("vista_mesh")
class Mesh(d.MeshFields):
    """Triangles, counter-clockwise from the front. An attribute that it lacks is None."""

    __slots__ = ()

    @property
    def vertices(self) -> NDArray[np.float32] | None:
        """`positions` in metres, as rows of x, y and z."""
        if (stored := self.positions) is None:
            return None
        scale, offset = np.array([self.scale, self.offset], np.float32)
        metres: NDArray[np.float32] = stored[:, :3] * scale + offset
        return metres

    @property
    def indices(self) -> NDArray[np.uint16] | NDArray[np.uint32] | None:
        return self.indices16 if self.index_size == 2 else self.indices32


@result("vista_texture")
class Texture(d.TextureFields):
    """An image, as it is uploaded."""

    __slots__ = ()

    @property
    def mip_sizes(self) -> list[int]:
        """The bytes of each of the images that `data` holds end to end."""
        count = c.vista_texture_mip_count(self)
        return [c.vista_texture_mip_size(self, mip) for mip in range(count)]

    @property
    def pixels(self) -> NDArray[np.uint8]:
        """The first image, as (height, width, 4)."""
        if self.format != d.TextureFormat.RGBA8 or (data := self.data) is None:
            raise ArgumentError("only RGBA8 whose data has not been released has pixels")
        return data[: self.mip_sizes[0]].reshape(self.height, self.width, 4)


@result("vista_particle_draw")
class ParticleDraw(d.ParticleDrawFields):
    """One emitter's particles."""

    __slots__ = ()

    @property
    def particles(self) -> NDArray[Any]:
        """`floats` with a row for each particle, and a column for each ParticleField."""
        rows = np.arange(self.count)[:, np.newaxis] * self.particle_step
        return np.take(self.floats, rows + np.arange(len(d.ParticleField)) * self.field_step)
