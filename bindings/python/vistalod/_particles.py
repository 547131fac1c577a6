"""Emitters of camera-facing quads. docs/particles.md is the manual."""

from collections.abc import Iterable
from typing import Any, NamedTuple, SupportsIndex, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _declarations as d
from . import _native as c
from ._convert import Vector, as_array
from ._errors import ArgumentError
from ._objects import Resource, ScopedId

__all__ = ["Emitter", "ParticleKey", "Particles", "particle_glsl"]


class ParticleKey(NamedTuple):
    """A point on the curves of a particle's life, which are straight between keys."""

    at: float
    """The share of the life, from 0 to 1."""
    scale: Vector = (1, 1)
    angle: float = 0
    glow: float = 0
    color: Vector = (1, 1, 1, 1)


class Emitter(ScopedId):
    """The end of a `with` block removes it."""

    def remove(self) -> None:
        """It takes its particles with it, and ends the life of the last frame."""
        c.vista_emitter_remove(self._handle, self)

    _end = remove

    def enable(self, enabled: bool = True) -> None:
        """Enabling a burst fires it anew."""
        c.vista_emitter_enable(self._handle, self, enabled)

    def set_speed(self, speed: float) -> None:
        c.vista_emitter_set_speed(self._handle, self, speed)

    def set_gravity(self, gravity: Vector) -> None:
        c.vista_emitter_set_gravity(self._handle, self, gravity)

    def set_time_scale(self, scale: float) -> None:
        c.vista_emitter_set_time_scale(self._handle, self, scale)

    def set_matrix(self, matrix: ArrayLike) -> None:
        """An affine 4 by 4 matrix, whose last column is the position; or 16 numbers by columns."""
        c.vista_emitter_set_matrix(self._handle, self, np.asarray(matrix).ravel(order="F"))

    def follow(self, group: SupportsIndex | None) -> None:
        c.vista_emitter_follow(self._handle, self, group or 0)

    @property
    def state(self) -> d.EmitterState:
        return c.vista_emitter_read(self._handle, self)


def _texture_of(pixels: ArrayLike) -> dict[str, Any]:
    array = np.asarray(pixels)
    if array.ndim != 3 or array.shape[2] != 4:
        raise ArgumentError(f"texture: expected the shape (height, width, 4), not {array.shape}")
    data = as_array(array.ravel(), np.uint8)
    return {"width": array.shape[1], "height": array.shape[0], "srgb": True, "data": data}


class Particles(Resource):
    """A scene's emitters, yours and the world's. Closing the scene closes this too."""

    def __init__(self, handle: c.Handle) -> None:
        self._handle = handle

    def close(self) -> None:
        c.vista_particles_destroy(self._handle)

    def add(
        self,
        *,
        keys: Iterable[ParticleKey] = (),
        texture: ArrayLike | None = None,
        **options: Unpack[d.EmitterOptions],
    ) -> Emitter:
        """It starts at the next update. `texture` is RGBA in sRGB."""
        image = None if texture is None else _texture_of(texture)
        fields = {**options, "keys": list(keys), "texture": image}
        return Emitter(c.vista_emitter_add(self._handle, fields), self._handle)

    def emitter(self, id: SupportsIndex) -> Emitter:
        """The methods for an id that came in a frame."""
        return Emitter(id, self._handle)

    def update(self) -> d.ParticleFrame:
        """Call it after each update of the scene. The frame lasts until the next of either."""
        return c.vista_particles_update(self._handle)

    def set_paused(self, paused: bool) -> None:
        """While paused, all particles stand still."""
        c.vista_particles_set_paused(self._handle, paused)


def particle_glsl() -> str:
    """For a vertex shader that draws either kind of particle."""
    return c.vista_particle_glsl()
