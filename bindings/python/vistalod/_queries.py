"""Asking about the world as it is in memory. docs/collision.md says what is met."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _declarations as d
from . import _native as c
from ._convert import Vector, as_array, as_rows, fetch
from ._errors import ArgumentError
from ._results import Explanation, Hit

__all__ = ["Ground", "Hits", "bucket_area", "bucket_index"]

MAX_HITS = 1 << 16
SCALARS = {int, float, *np.sctypeDict.values()}

# For each field of a hit: its array in vista_hit_arrays, its type, and the shape of one.
COLUMNS: dict[str, tuple[str, DTypeLike, tuple[int, ...]]] = {
    "kind": ("kinds", np.uint8, ()),
    "position": ("positions", np.float64, (3,)),
    "height": ("heights", np.float64, ()),
    "normal": ("normals", np.float32, (3,)),
    "distance": ("distances", np.float64, ()),
    "id": ("ids", np.uint64, ()),
    "error": ("errors", np.float32, ()),
    "exact": ("exact", np.bool_, ()),
    "material": ("materials", np.uint32, ()),
    "model": ("models", np.uint32, ()),
    "group": ("groups", np.uint64, ()),
    "depth": ("depths", np.float32, ()),
}


class _Columns:
    exact: NDArray[np.bool_]

    def __len__(self) -> int:
        return len(self.exact)

    def table(self) -> dict[str, NDArray[Any]]:
        """Flat columns, for pandas.DataFrame. A vector becomes three."""
        columns: dict[str, NDArray[Any]] = {}
        for name, array in vars(self).items():
            if COLUMNS[name][2]:
                columns |= {f"{name}_{axis}": array[..., i].ravel() for i, axis in enumerate("xyz")}
            else:
                columns[name] = array.ravel()
        return columns


@dataclass(frozen=True, eq=False)
class Ground(_Columns):
    """The ground at many points, in arrays of their shape. As an array it is its heights."""

    height: NDArray[np.float64]
    """NaN where there is no ground."""
    normal: NDArray[np.float32]
    error: NDArray[np.float32]
    exact: NDArray[np.bool_]
    material: NDArray[np.uint32]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.height.astype(dtype or np.float64, copy=bool(copy))


@dataclass(frozen=True, eq=False)
class Hits(_Columns):
    """The fields of a Hit for many queries. A miss has NaN as its position and distance."""

    kind: NDArray[np.uint8]
    position: NDArray[np.float64]
    normal: NDArray[np.float32]
    distance: NDArray[np.float64]
    id: NDArray[np.uint64]
    error: NDArray[np.float32]
    exact: NDArray[np.bool_]
    material: NDArray[np.uint32]
    """Like `model`, it is NONE where there is none."""
    model: NDArray[np.uint32]
    group: NDArray[np.uint64]
    depth: NDArray[np.float32]


def _room(of: type, shape: tuple[int, ...]) -> tuple[list[Any], dict[str, Any]]:
    columns = [COLUMNS[name] for name in of.__annotations__]
    arrays = {name: np.empty(shape + one, dtype) for name, dtype, one in columns}
    return list(arrays.values()), arrays


def _checked(hit: Hit) -> Hit:
    if hit.refusal:
        raise ArgumentError(hit.refusal)
    return hit


def _paths(
    origins: ArrayLike, directions: ArrayLike, max_distance: ArrayLike
) -> tuple[dict[str, Any], dict[str, Any], tuple[int, ...]]:
    """What all the casts share, what differs between them, and their shape."""
    starts, start_shape = as_rows(origins, 3, "origins")
    ways, way_shape = as_rows(directions, 3, "directions")
    limits = np.asarray(max_distance)
    shapes = {start_shape, way_shape, limits.shape} - {()}
    if len(shapes) != 1:
        raise ArgumentError(
            "expected an array among origins, directions and max_distance, and as many in each "
            f"array, not {np.shape(origins)}, {np.shape(directions)} and {limits.shape}"
        )
    shared: dict[str, Any] = {}
    arrays: dict[str, Any] = {}
    for name, rows, shape in (
        ("origin", starts, start_shape),
        ("direction", ways, way_shape),
        ("max_distance", as_array(limits.ravel(), np.float64), limits.shape),
    ):
        if shape:
            arrays[f"{name}s"] = rows
        else:
            shared[name] = rows[0]
    return shared, arrays, shapes.pop()


class Queries:
    """Part of Scene. Nothing here loads anything: take a lease where you need exact answers."""

    _handle: c.Handle

    @overload
    def ground_at(self, x: float, z: float) -> Hit: ...
    @overload
    def ground_at(self, x: ArrayLike, z: ArrayLike | None = None) -> Ground: ...
    def ground_at(self, x: Any, z: Any = None) -> Hit | Ground:
        """The ground at x and z; at arrays of them; or at one array whose last axis is x and z."""
        if type(x) in SCALARS and type(z) in SCALARS:
            hit = c.vista_ground_at(self._handle, x, z)
            return _checked(hit) if hit.refusal else hit
        points, shape = as_rows(x if z is None else np.stack(np.broadcast_arrays(x, z), -1), 2, "x")
        columns, arrays = _room(Ground, shape)
        c.vista_ground_at_many(self._handle, points, arrays)
        return Ground(*columns)

    def water_at(self, x: float, z: float) -> d.Water:
        """The lake or river at x and z. Its depth is 0 if there is none."""
        return c.vista_water_at(self._handle, x, z)

    def water_under(self, position: Vector) -> d.Water:
        """The same below or above a position. It works on a globe too."""
        return c.vista_water_under(self._handle, position)

    def ground_under(self, position: Vector) -> Hit:
        """The ground below or above a position. It works on a globe too."""
        return _checked(c.vista_ground_under(self._handle, position))

    def ground_under_many(self, positions: ArrayLike) -> Hits:
        rows, shape = as_rows(positions, 3, "positions")
        columns, arrays = _room(Hits, shape)
        c.vista_ground_under_many(self._handle, rows, arrays)
        return Hits(*columns)

    def ray_cast(
        self,
        origin: Vector,
        direction: Vector,
        max_distance: float = 0,
        *,
        ground_only: bool = False,
        drawn: bool = False,
        **filter: Unpack[d.Filter],
    ) -> Hit:
        """The first thing on a ray. A `max_distance` of 0 is no limit."""
        ray = (origin, direction, max_distance, ground_only, filter or None, drawn)
        return _checked(c.vista_ray_cast(self._handle, ray))

    def ray_cast_many(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        max_distance: ArrayLike = 0,
        *,
        ground_only: bool = False,
        drawn: bool = False,
        **filter: Unpack[d.Filter],
    ) -> Hits:
        """Each of the first three is an array with an element for every ray, or one for all."""
        shared, paths, shape = _paths(origins, directions, max_distance)
        shared |= {"ground_only": ground_only, "drawn": drawn, "filter": filter or None}
        columns, arrays = _room(Hits, shape)
        c.vista_ray_cast_many(self._handle, shared, paths, arrays)
        return Hits(*columns)

    def ray_cast_each(self, rays: Iterable[Mapping[str, Any]]) -> list[Hit]:
        """For rays that differ in more than their paths: each is a dict of vista_ray's fields."""
        listed = [dict(ray) for ray in rays]
        return [_checked(hit) for hit in c.vista_rays_cast(self._handle, listed, len(listed))[1]]

    def sweep_cast(
        self,
        origin: Vector,
        direction: Vector,
        max_distance: float = 0,
        *,
        radius: float,
        half_axis: Vector | None = None,
        **filter: Unpack[d.Filter],
    ) -> Hit:
        """The first thing in the way of a sphere, or with `half_axis` of a capsule."""
        sweep = {"origin": origin, "direction": direction, "max_distance": max_distance}
        shape = {"radius": radius, "half_axis": half_axis, "filter": filter or None}
        return _checked(c.vista_sweep_cast(self._handle, sweep | shape))

    def sweep_cast_many(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        max_distance: ArrayLike = 0,
        *,
        radius: float,
        half_axis: Vector | None = None,
        **filter: Unpack[d.Filter],
    ) -> Hits:
        shared, paths, shape = _paths(origins, directions, max_distance)
        shared |= {"radius": radius, "half_axis": half_axis, "filter": filter or None}
        columns, arrays = _room(Hits, shape)
        c.vista_sweep_cast_many(self._handle, shared, paths, arrays)
        return Hits(*columns)

    def sweep_cast_each(self, sweeps: Iterable[Mapping[str, Any]]) -> list[Hit]:
        """Each is a dict of vista_sweep's fields."""
        listed = [dict(sweep) for sweep in sweeps]
        return [_checked(hit) for hit in c.vista_sweeps_cast(self._handle, listed, len(listed))[1]]

    def overlap(
        self,
        origin: Vector,
        radius: float,
        *,
        half_axis: Vector | None = None,
        max_hits: int = 32,
        **filter: Unpack[d.Filter],
    ) -> list[Hit]:
        """All that a sphere or a capsule overlaps, the deepest first."""
        if not 1 <= max_hits <= MAX_HITS:
            raise ArgumentError(f"max_hits: it must be from 1 to {MAX_HITS}")
        shape = {
            "origin": origin,
            "radius": radius,
            "half_axis": half_axis,
            "filter": filter or None,
        }
        count, hits = c.vista_overlap(self._handle, shape, max_hits)
        _checked(hits[0])
        return list(hits[:count])

    def collider(self, model: int) -> d.Collider | None:
        """What is solid of one of the world's models, if that is in memory."""
        return c.vista_collider_read(self._handle, model)

    # Instances

    def instances_within(self, center: Vector, radius: float) -> NDArray[np.void]:
        """Those in memory whose bounding spheres reach that near, with INSTANCE_DTYPE."""
        found = bytearray()
        count = c.vista_instances_within(self._handle, center, radius, found)
        return np.frombuffer(found, d.INSTANCE_DTYPE, count)

    def find_instance(self, id: int) -> d.Instance | None:
        """One that is in memory, even if it is hidden."""
        return c.vista_instance_find(self._handle, id)

    def explain_instance(self, id: int) -> Explanation:
        return c.vista_instance_explain(self._handle, id)

    def hide(self, ids: ArrayLike, hidden: bool = True) -> None:
        """Hides instances and buildings from the next update on, or shows them again."""
        c.vista_scene_hide_ids(self._handle, np.ravel(ids) if type(ids) in SCALARS else ids, hidden)

    def hide_set(self, name: str, hidden: bool = True) -> None:
        c.vista_scene_hide_set(self._handle, name, hidden)

    def hides_set(self, name: str) -> bool:
        return c.vista_scene_hides_set(self._handle, name)

    @property
    def hidden_ids(self) -> NDArray[np.uint64]:
        return fetch(lambda room: c.vista_scene_hidden_ids(self._handle, room), np.uint64)

    # Places

    def from_lonlat(self, places: ArrayLike) -> NDArray[np.float64]:
        """Positions, from an array whose last axis is longitude, latitude and height.

        Without heights they are 0. One place that the world cannot have raises. Among several it
        becomes NaN.
        """
        if np.shape(places)[-1:] == (2,):
            places = np.insert(np.asarray(places), 2, 0, axis=-1)
        rows, shape = as_rows(places, 3, "places")
        if not shape:
            return self._converted(c.vista_world_from_lonlat(self._handle, rows[0]))
        positions = np.empty((*shape, 3))
        if not c.vista_world_from_lonlat_many(self._handle, rows, positions):
            self._check_georeferenced()
        return positions

    def to_lonlat(self, positions: ArrayLike) -> NDArray[np.float64]:
        """The reverse."""
        rows, shape = as_rows(positions, 3, "positions")
        if not shape:
            return self._converted(c.vista_world_to_lonlat(self._handle, rows[0]))
        places = np.empty((*shape, 3))
        if not c.vista_world_to_lonlat_many(self._handle, rows, places):
            self._check_georeferenced()
        return places

    def _converted(self, point: tuple[float, float, float] | None) -> NDArray[np.float64]:
        if point is None:
            self._check_georeferenced()
            raise ArgumentError("the place is not finite, or is nowhere near the world")
        return np.array(point)

    def _check_georeferenced(self) -> None:
        """It copies the world, so it is only for telling why a conversion failed."""
        if not (world := c.vista_scene_world(self._handle)) or not world.georeferenced:
            raise ArgumentError("the world is not georeferenced")

    @property
    def heights(self) -> d.Heights:
        """What the heights of the world's places count from."""
        return c.vista_world_heights(self._handle)

    def convert_height(self, place: Vector, source: d.Heights | str, to: d.Heights | str) -> float:
        """Gives the height of a place above the "sea" or the "ellipsoid", from the other."""
        height = c.vista_world_convert_height(self._handle, place, source, to)
        if height is None:
            raise ArgumentError("the world does not know the sea's level there")
        return height

    def upright(self, position: Vector) -> tuple[float, float, float, float]:
        """The quaternion x, y, z, w that stands things upright there."""
        return c.vista_world_frame(self._handle, position)


def bucket_index(longitude: float, latitude: float) -> int | None:
    """FlightGear's number for the bucket that holds a place."""
    return c.vista_bucket_index(longitude, latitude)


def bucket_area(index: int) -> tuple[float, float, float, float] | None:
    """West, south, east and north."""
    return c.vista_bucket_area(index)
