"""Routes for agents that walk. docs/navigation.md shows them in use."""

import math
from collections.abc import Callable, Mapping
from typing import Self, Unpack

from . import _declarations as d
from . import _native as c
from ._convert import Vector
from ._errors import NotFoundError, StaleError
from ._objects import Id, ScopedId
from ._stepping import Stepper, check_callback

__all__ = ["Block", "Navigation", "Route"]


class Route(Id):
    """A request, which a later update answers."""

    result: d.RouteResult | None = None
    """None until it is answered, and for ever if it is cancelled."""

    _stepper: Stepper
    _callback: Callable[[d.RouteResult], object] | None
    _is_over = False

    def cancel(self) -> None:
        with self._stepper.lock:
            if self._stepper.routes.pop(self, None) is None:
                raise NotFoundError("the route has been answered or cancelled")
            self._is_over = True
            if not any(self._answers(*message) for message in self._stepper.inbox):
                c.vista_route_cancel(self._handle, self)

    def wait(self) -> d.RouteResult:
        """Updates the scene until it is answered, as Scene.settle does."""
        if not self._is_over:
            self._stepper.run_until(lambda _: self._is_over)
        if self.result is None:
            raise NotFoundError("the route was cancelled")
        return self.result

    def _answers(self, kind: str, result: d.RouteResult, *_: object) -> bool:
        return kind == "route" and result.route == self

    def _finish(self, result: d.RouteResult | None) -> None:
        self.result, self._is_over = result, True
        if result and self._callback:
            self._callback(result)


class Block(ScopedId):
    """A box that no route leads through, until it is removed or its `with` block ends."""

    def remove(self) -> None:
        c.vista_nav_unblock(self._handle, self)

    _end = remove


def _end_of_route(point: Vector) -> Vector:
    return (point[0], math.nan, point[1]) if len(point) == 2 else point


class Navigation:
    """A scene's routes, from Scene.start_navigation until `stop` or the end of a `with` block."""

    def __init__(self, stepper: Stepper, threads: int | None, options: d.NavOptions) -> None:
        fields = {**options, "has_sea": options.get("sea_level") is not None}
        if threads is None:
            c.vista_nav_start(stepper.scene, fields)
        else:
            c.vista_nav_start_threaded(stepper.scene, fields, threads)
        self._stepper = stepper
        self._worker: c.Handle | None = None
        self._is_stopped = False

    @property
    def _handle(self) -> c.Handle:
        if self._is_stopped:
            raise StaleError("navigation has been stopped")
        return self._stepper.scene

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def stop(self) -> None:
        """Cancels all routes, and frees the grid and the blocks."""
        with self._stepper.lock:
            if not self._is_stopped and not self._handle.closed:
                c.vista_nav_stop(self._handle)
                while self._stepper.routes:
                    self._stepper.routes.popitem()[1](None)
            self._is_stopped = True

    def request(
        self,
        start: Vector,
        goal: Vector,
        done: Callable[[d.RouteResult], object] | None = None,
        *,
        costs: Mapping[str, float] | None = None,
        **options: Unpack[d.RouteOptions],
    ) -> Route:
        """Each end is x, y and z, or x and z for the lowest floor. `costs` are by material.

        `done` is called at the end of the update that answers it, and may do anything.
        """
        check_callback(done)
        ends = {"from_": _end_of_route(start), "to": _end_of_route(goal)}
        fields = {**options, **ends, "costs": list(costs.items()) if costs else None}
        with self._stepper.lock:
            number = c.vista_route_request(self._handle, {**fields, "user": self._stepper.inbox})
            route = Route(number, self._handle)
            route._stepper, route._callback = self._stepper, done
            self._stepper.routes[route] = route._finish
        return route

    def block(self, low: Vector, high: Vector) -> Block:
        return Block(c.vista_nav_block_box(self._handle, (low, high)), self._handle)

    def defer_tiles(self, defer: bool = True) -> None:
        """Leaves the making of tiles to `make_tile` and `wait`; or gives it back to the updates."""
        worker = c.new_nav_worker() if defer else None
        c.vista_nav_set_worker(self._handle, worker)
        self._worker = worker

    def make_tile(self) -> bool:
        """Makes one that was deferred. False if none is waiting."""
        return self._worker is not None and c.run_nav_job(self._handle, self._worker)

    def wait(self) -> None:
        """As Scene.wait, and for the tiles that are being made too."""
        self._stepper.wait()
        c.vista_nav_wait(self._handle)

    @property
    def stats(self) -> d.NavStats:
        return c.vista_nav_read_stats(self._handle)
