"""The LOD service. docs/lod.md gives its rules."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, SupportsIndex, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _declarations as d
from . import _native as c
from ._config import from_value
from ._convert import Texts, Vector, as_array, fetch_text
from ._errors import ArgumentError, NotFoundError
from ._objects import Id
from ._results import Explanation

__all__ = ["Group", "Lod", "Rule", "States", "plan_view", "reason_name", "tier_level"]

INHERIT = -1


@dataclass(frozen=True, kw_only=True)
class Rule:
    """The rule keys of docs/configuration.md. None and an empty list inherit."""

    scale: float | None = None
    pixel_error: float | None = None
    draw_distance: float | None = None
    min_screen_size: float | None = None
    impostor_distance: float | None = None
    shadow_distance: float | None = None
    max_instances: float | None = None
    max_level: float | None = None
    screen_sizes: Sequence[float] = ()
    distances: Sequence[float] = ()
    update_distances: Sequence[float] = ()
    update_intervals: Sequence[float] = ()


def _padded(values: Vector, length: int, name: str) -> list[float]:
    if len(values) > length:
        raise ArgumentError(f"{name}: it may have at most {length} values")
    return [*values, *[0] * (length - len(values))]


def _rule_to_c(key: str, value: Any) -> object:
    if isinstance(getattr(Rule, key), tuple):
        return len(value), _padded(value, d.MAX_LEVELS - 1, key)
    return INHERIT if value is None else value


def _rule_from_c(value: Any) -> Any:
    if isinstance(value, d.List):
        return value.values[: value.count]
    return None if value == INHERIT else value


@dataclass(frozen=True, eq=False)
class States:
    """The decisions for many groups, one element for each. `vars` of it is a table."""

    levels: NDArray[np.int8]
    """-1 when culled."""
    impostors: NDArray[np.bool_]
    shadows: NDArray[np.bool_]
    should_update: NDArray[np.bool_]
    update_every: NDArray[np.uint32]
    distances: NDArray[np.float32]


class Group(Id):
    """An object, or several at one place, that the service decides for."""

    def move(self, position: Vector) -> None:
        c.vista_group_move(self._handle, self, position)

    def pose(self, rotation: Vector | None = None, scale: Vector | None = None) -> None:
        """Turns it by a quaternion x, y, z, w, and scales it. None keeps what it has."""
        c.vista_group_pose(self._handle, self, rotation, scale)

    def remove(self) -> None:
        c.vista_group_remove(self._handle, self)

    def force(self, level: int | Literal["off"] | None) -> None:
        """Fixes its level, switches LOD off for it, or with None gives it back to its rule."""
        if level is None or level == "off":
            level = d.FORCE_NONE if level is None else d.FORCE_OFF
        elif level < 0:
            raise ArgumentError(f"level: {level} is below 0")
        c.vista_group_force(self._handle, self, level)

    @property
    def state(self) -> d.State:
        """All of its last decision. Unlike the short forms, it raises once the group is removed."""
        return c.vista_group_state(self._handle, self)

    @property
    def level(self) -> int | None:
        """None when it is culled."""
        level = c.vista_group_level(self._handle, self)
        return level if level >= 0 else None

    @property
    def visible(self) -> bool:
        return c.vista_group_is_visible(self._handle, self)

    @property
    def casts_shadow(self) -> bool:
        return c.vista_group_casts_shadow(self._handle, self)

    @property
    def update_every(self) -> int:
        return c.vista_group_update_every(self._handle, self)

    @property
    def should_update(self) -> bool:
        """True after one update in every `update_every`."""
        return c.vista_group_should_update(self._handle, self)

    def explain(self) -> Explanation:
        return c.vista_group_explain(self._handle, self)


class Lod:
    """Decides level, visibility, shadow and update rate for groups, in each update of its scene."""

    def __init__(self, handle: c.Handle) -> None:
        self._handle = handle

    def add_model(
        self,
        name: str,
        ratios: Vector = (1,),
        errors: Vector = (),
        *,
        triangles: int = 0,
        impostor: bool = False,
        casts_shadows: bool = True,
        rule: Rule | None = None,
    ) -> None:
        """Describes a model of yours: each level's share of the triangles, and its error."""
        if len(errors) not in (0, len(ratios)):
            raise ArgumentError("errors: give one for each ratio, or none")
        passport = {
            "name": name,
            "level_count": len(ratios),
            "ratios": _padded(ratios, d.MAX_LEVELS, "ratios"),
            "errors": _padded(errors, d.MAX_LEVELS, "errors"),
            "triangles": triangles,
            "impostor": impostor,
            "casts_no_shadow": not casts_shadows,
            "rule": rule and {key: _rule_to_c(key, each) for key, each in asdict(rule).items()},
        }
        c.vista_lod_add_model(self._handle, passport)

    def rule(self, category: str | None = None, tags: Texts = ()) -> Rule:
        """The rule in force for a category and tags."""
        found = c.vista_lod_rule(self._handle, category, tags)
        return Rule(**{key: _rule_from_c(each) for key, each in found._asdict().items()})

    # Groups

    def add_group(
        self, position: Vector, radius: float = 0, **options: Unpack[d.GroupOptions]
    ) -> Group:
        """For a model of the world, a radius of 0 is the model's own."""
        numbered = options.get("number") is not None
        fields = {**options, "position": position, "radius": radius, "numbered": numbered}
        return Group(c.vista_group_add(self._handle, fields), self._handle)

    def add_groups(
        self,
        positions: ArrayLike,
        radii: ArrayLike = 0,
        *,
        numbers: ArrayLike | None = None,
        users: ArrayLike | None = None,
        **shared: Unpack[d.GroupOptions],
    ) -> NDArray[np.uint64]:
        """Adds a group for each row of x, y and z, and returns their ids."""
        rows = as_array(positions, np.float64, 3)
        is_shared = np.ndim(radii) == 0
        arrays = {"positions": rows, "numbers": numbers, "users": users}
        ids = np.empty(len(rows), np.uint64)
        c.vista_groups_add(
            self._handle,
            {**shared, "radius": radii if is_shared else 0},
            {**arrays, "radii": None if is_shared else radii},
            ids,
        )
        return np.frombuffer(ids.tobytes(), np.uint64)  # which later calls need not copy

    def move_groups(self, groups: ArrayLike, positions: ArrayLike) -> None:
        """Moves all of them or, on an error, none."""
        c.vista_groups_move(self._handle, groups, positions)

    def remove_groups(self, groups: ArrayLike) -> None:
        c.vista_groups_remove(self._handle, groups)

    def read_groups(self, groups: ArrayLike) -> States:
        ids = as_array(groups, np.uint64)
        types = (np.int8, np.bool_, np.bool_, np.bool_, np.uint32, np.float32)
        columns: list[Any] = [np.empty(len(ids), each) for each in types]
        states = States(*columns)
        c.vista_groups_read(self._handle, ids, vars(states))
        return states

    def group(self, id: SupportsIndex) -> Group:
        """The methods for an id that came in an array or a result."""
        return Group(id, self._handle)

    def find_group(self, name: str | int) -> Group | None:
        """By its name, or by its number."""
        if isinstance(name, str):
            return self.group(c.vista_group_named(self._handle, name)) or None
        return self.group(c.vista_group_numbered(self._handle, name)) or None

    # Decisions

    @property
    def events(self) -> d.Events:
        """What the last update changed."""
        return c.vista_lod_events(self._handle)

    def evaluate(
        self, category: str | None, distance: float, radius: float, level_count: int = 1
    ) -> d.State:
        """One decision for an imagined object."""
        return c.vista_lod_evaluate(self._handle, category, distance, radius, level_count)

    # Controls

    @property
    def profile(self) -> str:
        """The one in force."""
        return c.vista_lod_profile(self._handle)

    def set_profile(self, profile: str | None) -> None:
        """The player's choice, or None to withdraw it."""
        c.vista_lod_set_profile(self._handle, profile)

    def set_viewer(self, position: Vector) -> None:
        """For a scene that has no view."""
        c.vista_lod_set_viewer(self._handle, position)

    def set_fov(self, degrees: float) -> None:
        c.vista_lod_set_fov(self._handle, degrees)

    def set_points_of_interest(self, positions: ArrayLike) -> None:
        """While there is any, update rates follow the distance from the nearest."""
        c.vista_lod_set_points_of_interest(self._handle, positions)

    def set_view_distance(self, factor: float) -> None:
        c.vista_lod_set_view_distance(self._handle, factor)

    def set_tier(self, tier: d.Tier | str) -> None:
        c.vista_lod_set_tier(self._handle, tier)

    def set_debug(self, debug: bool) -> None:
        c.vista_lod_set_debug(self._handle, debug)

    def refresh(self) -> None:
        """Adds a decision at the next update, whatever `interval` says."""
        c.vista_lod_refresh(self._handle)

    def report_frame(self, milliseconds: float) -> None:
        """Gives the frame budget one frame's time."""
        c.vista_lod_report_frame(self._handle, milliseconds)

    @property
    def budget(self) -> d.Budget:
        return c.vista_lod_budget(self._handle)

    # Stats

    @property
    def stats(self) -> d.LodStats:
        return c.vista_lod_read_stats(self._handle)

    def stats_text(self, language: str = "en") -> str:
        return fetch_text(lambda room: c.vista_lod_stats_lines(self._handle, language, room))

    def variable(self, name: str) -> Any:
        """Such as "lod.scale"."""
        if (value := c.vista_lod_variable(self._handle, name)) is None:
            raise NotFoundError(f"there is no variable {name!r}")
        return from_value(value)


def reason_name(reason: d.Reason) -> str:
    return c.vista_reason_name(reason)


def tier_level(tier: d.Tier | str, level_count: int) -> int:
    """Level 0, 1 or 2, or the last of a shorter chain."""
    return c.vista_tier_level(tier, level_count)


def plan_view(
    *,
    attested: bool,
    has_rights: bool,
    is_2d: bool = False,
    tier: d.Tier | str = d.Tier.FULL,
    level_count: int = 1,
) -> tuple[d.ViewPlan, int]:
    """How to show one object, and the level of a 3D plan."""
    return c.vista_plan_view((attested, has_rights, is_2d, tier, level_count))
