"""The planner behind the predictive budget. docs/budget.md explains it."""

from typing import Self

from numpy.typing import ArrayLike

from . import _native as c
from ._errors import NotFoundError
from ._objects import HEAP, Id, Resource

__all__ = ["Planner", "Setting"]


class Setting(Id):
    """Options of which the planner chooses one."""

    def change(self, costs: ArrayLike, benefits: ArrayLike) -> None:
        c.vista_setting_change(self._handle, self, costs, benefits)

    def remove(self) -> None:
        c.vista_setting_remove(self._handle, self)

    @property
    def choice(self) -> int:
        """The index of the chosen option: until a solution, the most beneficial."""
        if (choice := c.vista_setting_choice(self._handle, self)) < 0:
            raise NotFoundError("the setting has been removed")
        return choice


class Planner(Resource):
    """Chooses one option for each setting, for the most benefit within a cost."""

    def __init__(self) -> None:
        self._handle = c.vista_planner_create(HEAP)

    @classmethod
    def _of_scene(cls, scene: c.Handle) -> Self:
        planner = cls.__new__(cls)
        planner._handle = c.vista_scene_planner(scene)
        return planner

    def close(self) -> None:
        c.vista_planner_destroy(self._handle)

    def add_setting(self, costs: ArrayLike, benefits: ArrayLike) -> Setting:
        return Setting(c.vista_setting_add(self._handle, costs, benefits), self._handle)

    def solve(self, budget: float) -> None:
        """If even the cheapest options cost more, it chooses those and raises LimitError."""
        c.vista_planner_solve(self._handle, budget)
