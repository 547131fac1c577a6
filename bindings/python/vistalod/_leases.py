"""Leases and mounts: holding part of a world, and laying one world over another."""

from typing import Self

from . import _declarations as d
from . import _native as c
from ._convert import Vector
from ._errors import FileError, LimitError, NotFoundError
from ._objects import ScopedId
from ._stepping import Stepper

__all__ = ["Lease", "Mount"]


class Lease(ScopedId):
    """Holds part of the world in memory, until it is released or its `with` block ends."""

    _stepper: Stepper

    def move(self, center: Vector) -> None:
        c.vista_lease_move(self._handle, self, center)

    def release(self) -> None:
        c.vista_lease_release(self._handle, self)

    _end = release

    @property
    def state(self) -> d.LeaseState:
        """After the last update. Handle what left before what entered."""
        if (state := c.vista_lease_read(self._handle, self)) is None:
            raise NotFoundError("the lease has ended")
        return state

    def wait(self) -> Self:
        """Updates the scene until all of it is in memory, as Scene.settle does.

        If it does not fit or cannot be loaded, it is released and this raises.
        """
        self._stepper.run_until(lambda _: self.state.phase != d.LeasePhase.LOADING)
        state = self.state
        if state.phase in (d.LeasePhase.REFUSED, d.LeasePhase.FAILED):
            self.release()
            if state.phase == d.LeasePhase.FAILED:
                raise FileError(self._stepper.last_failure)
            raise LimitError(state.reason)
        return self


class Mount(ScopedId):
    """One of a scene's worlds. The end of a `with` block unmounts it."""

    def unmount(self) -> None:
        """It leaves in a later frame that says `world_changed`."""
        c.vista_scene_unmount(self._handle, self)

    _end = unmount

    @property
    def state(self) -> d.MountState:
        if (state := c.vista_mount_read(self._handle, self)) is None:
            raise NotFoundError("the mount has left")
        return state
