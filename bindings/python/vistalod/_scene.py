"""The one object that a program talks to."""

import contextlib
import os
from collections.abc import Iterator
from typing import IO, Any, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _declarations as d
from . import _native as c
from ._config import Config, from_value, native_config, read_all, to_value
from ._convert import Path, Vector, fetch, fetch_text
from ._debug import Lines, Profiler
from ._downloads import Downloader
from ._drawing import Drawing
from ._edits import Edits
from ._errors import NotFoundError
from ._files import Files, native_options
from ._leases import Lease, Mount
from ._lod import Lod
from ._nav import Navigation
from ._objects import Resource
from ._particles import Particles
from ._planner import Planner
from ._queries import Queries
from ._results import Node
from ._stepping import Feed, LogCallback, Source, Stepper, check_callback, log_to_logging

__all__ = ["Scene"]


class Scene(Drawing, Queries, Resource):
    """Streams a world, decides for groups, and answers queries.

    Any thread may call it. Queries run side by side, and other calls take turns.
    """

    lod: Lod
    edits: Edits

    def __init__(
        self,
        world: Path | Source | None = None,
        *,
        config: Config = None,
        mods: Config = None,
        files: Files | None = None,
        download: Downloader | None = None,
        **options: Unpack[d.SceneOptions],
    ) -> None:
        """Without a world it is a LOD service for groups."""
        with native_config(config, mods) as configuration:
            fields = native_options(options, files, download) | {"config": configuration}
            if world is None or isinstance(world, Source):
                self._handle = c.vista_scene_create(fields)
            else:
                self._handle = c.vista_scene_open(world, fields)
        self._stepper = Stepper(self._handle, bool(options.get("confirm_uploads")))
        self.lod = Lod(c.vista_scene_lod(self._handle))
        self.edits = Edits(self._handle)
        if isinstance(world, Source):
            self.reload(world)

    @classmethod
    def open(
        cls,
        world: Path | Source,
        *,
        config: Config = None,
        mods: Config = None,
        files: Files | None = None,
        download: Downloader | None = None,
        **options: Unpack[d.SceneOptions],
    ) -> Self:
        """Streams a world file, a bundle's folder, a URL with `download`, or your own source."""
        if world is None:
            raise TypeError("world: expected a path or a Source")
        return cls(world, config=config, mods=mods, files=files, download=download, **options)

    def close(self) -> None:
        c.vista_scene_destroy(self._handle)
        self._stepper.deliver()

    @property
    def simd(self) -> str:
        """The kernels in use, such as "avx2"."""
        return c.vista_scene_simd(self._handle)

    # Updates

    def update(self, time: float | None = None) -> d.Frame:
        """Advances to `time`, in seconds on any clock, or else to time.monotonic()."""
        return self._stepper.update(time)

    @property
    def frame(self) -> d.Frame | None:
        """What the last update returned, or would have if a callback had not raised."""
        return self._stepper.frame

    def wait(self) -> None:
        """Blocks until the loads in flight are done, so that the next update takes them all in."""
        self._stepper.wait()

    def settle(self) -> None:
        """Updates until nothing is left to load, and all edits and mounts are on show.

        It is for scripts that draw nothing: it drops the frames, and runs the clock ahead.
        """
        calm = 0

        def is_done(frame: d.Frame) -> bool:
            nonlocal calm
            stats = self.stats
            is_busy = stats.in_flight or stats.queued or stats.retrying or frame.loaded_count
            calm = 0 if is_busy or frame.world_changed else calm + 1
            return calm > 2

        self._stepper.run_until(is_done, needs_all=True)

    def use_threads(self, threads: int = 0) -> None:
        """Culls on that many threads; 0 is one for each core."""
        if threads == 1:
            c.vista_scene_set_task_runner(self._handle, None)
        else:
            c.vista_scene_use_threads(self._handle, threads)

    # Configuration

    def configure(self, config: Config, mods: Config = None) -> None:
        """Replaces all that was configured before."""
        with native_config(config, mods) as configuration:
            c.vista_scene_configure(self._handle, configuration)

    def set(self, key: str, value: Any) -> None:
        """Sets one key by its dotted path, such as "paging.maxBytes"."""
        c.vista_scene_set(self._handle, key, to_value(value))

    def get(self, key: str) -> Any:
        """The value in force."""
        if (value := c.vista_scene_get(self._handle, key)) is None:
            raise NotFoundError(f"{key}: there is no such key, or its value is inherited")
        return from_value(value)

    @property
    def config(self) -> dict[str, Any]:
        """A copy of every key in force."""
        return read_all(self._handle)

    # Worlds

    @property
    def world(self) -> d.World:
        """A copy of what the world and its add-ons hold."""
        if (world := c.vista_scene_world(self._handle)) is None:
            raise NotFoundError("the scene has no world")
        return world

    def _feed(self, source: Source) -> tuple[Feed, dict[str, Any]]:
        feed = Feed(self._handle, source)
        manifest = source.read(source.content_hash)
        self._stepper.feeds.append(feed)
        return feed, {"manifest": manifest, "content_hash": source.content_hash}

    def reload(self, world: Path | Source) -> None:
        """Streams another world, or a newer version, from now on. Only what differs is loaded."""
        if not isinstance(world, Source):
            c.vista_scene_reload(self._handle, world, None)
            return
        feed, fields = self._feed(world)
        if world.decoded:
            c.vista_scene_set_world(self._handle, fields | {"source": feed.handle})
        else:
            c.vista_scene_set_stored_world(self._handle, fields["manifest"], feed.handle)

    def mount(self, world: Path | Source, **options: Unpack[d.MountOptions]) -> Mount:
        """Lays a world over the scene's own. docs/add-ons.md says more."""
        scene = self._handle
        place = {**options, "has_offset": options.get("offset") is not None}
        if not isinstance(world, Source):
            return Mount(c.vista_scene_mount(scene, world, place), scene)
        feed, fields = self._feed(world)
        if world.decoded:
            number = c.vista_scene_mount_world(scene, fields | {"source": feed.handle}, place)
        else:
            number = c.vista_scene_mount_stored_world(scene, fields["manifest"], feed.handle, place)
        return Mount(number, scene)

    @property
    def mounts(self) -> list[Mount]:
        """In the order in which they were made, the scene's own world first."""
        ids = np.empty(d.MAX_MOUNTS, np.uint64)
        count = c.vista_scene_mounts(self._handle, ids)
        return [Mount(each, self._handle) for each in ids[:count]]

    def mount_of(self, node: Node) -> Mount | None:
        return Mount(c.vista_node_mount(self._handle, node), self._handle) or None

    def lease(self, center: Vector, radius: float, **options: Unpack[d.LeaseOptions]) -> Lease:
        """Holds all within a radius, seen from above. It loads in the coming updates."""
        fields = {**options, "center": center, "radius": radius}
        lease = Lease(c.vista_lease_take(self._handle, fields), self._handle)
        lease._stepper = self._stepper
        return lease

    # The predictive budget

    @property
    def planner(self) -> Planner:
        """The scene's own, which each update solves while the budget is predictive."""
        return Planner._of_scene(self._handle)

    @property
    def plan(self) -> d.Plan | None:
        """Of the last update; None unless the budget is predictive."""
        return c.vista_scene_plan(self._handle)

    def set_cost_model(self, model: d.CostModel | None) -> None:
        """None goes back to calibrating one from frame times."""
        c.vista_scene_set_cost_model(self._handle, model)

    # Routes and particles

    def start_navigation(
        self, *, threads: int | None = None, **options: Unpack[d.NavOptions]
    ) -> Navigation:
        """Without `threads` each update makes one tile itself; 0 is one for each spare core."""
        return Navigation(self._stepper, threads, options)

    def start_particles(self, **options: Unpack[d.ParticlesOptions]) -> Particles:
        return Particles(c.vista_particles_create(self._handle, options))

    # Debugging

    def log(self, text: str, level: d.LogLevel | str = "info", subsystem: str = "python") -> None:
        """Adds a line to the scene's log."""
        c.vista_log(self._handle, subsystem, level, text)
        self._stepper.deliver()

    def set_log_callback(self, callback: LogCallback | None) -> None:
        """It is given each line's subsystem, level and text, in place of the logger "vistalod"."""
        check_callback(callback)
        self._stepper.on_log = callback or log_to_logging

    def overlay_text(self, language: str = "en") -> str:
        """Stats and the log's latest lines. It is empty while debug is off."""
        return fetch_text(lambda room: c.vista_overlay_text(self._handle, language, room))

    def create_lines(self, space: d.Space | str = d.Space.WORLD) -> Lines:
        return Lines(c.vista_lines_create(self._handle, space), self._handle)

    def line_vertices(
        self, origin: Vector = (0, 0, 0), **camera: Unpack[d.ViewOptions]
    ) -> NDArray[np.void]:
        """Two for each line of all buffers, relative to `origin`. None while debug is off."""
        return fetch(
            lambda room: c.vista_lines_read(self._handle, camera, origin, room),
            d.LINE_VERTEX_DTYPE,
        )

    def set_profiler(self, profiler: Profiler | None) -> None:
        """It gets the scene's zones."""
        sink = c.vista_profiler_sink(profiler._handle) if profiler else None
        c.vista_scene_set_zone_sink(self._handle, sink)

    def begin_trace(self, to: Path | IO[bytes], max_bytes: int = 0) -> None:
        """Records into a file of that name, up to `max_bytes` or 1 GiB; or into an open file."""
        if isinstance(to, str | os.PathLike):
            c.vista_trace_begin(self._handle, to, max_bytes)
            return
        with self._stepper.lock:
            to.write(b"")  # which raises now if it ever will
            c.vista_trace_begin_with(self._handle, {"user": self._stepper.inbox})
            self._stepper.trace_file = to

    def end_trace(self) -> None:
        """It raises if the recording had stopped early."""
        c.vista_trace_end(self._handle)
        self._stepper.deliver()

    @property
    def is_tracing(self) -> bool:
        return c.vista_trace_is_recording(self._handle)

    @contextlib.contextmanager
    def trace(self, to: Path | IO[bytes], max_bytes: int = 0) -> Iterator[None]:
        """Records for the length of a `with` block."""
        self.begin_trace(to, max_bytes)
        try:
            yield
        finally:
            if not self.closed:
                self.end_trace()
