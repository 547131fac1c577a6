"""Updating a scene, and doing afterwards what it asked of Python meanwhile."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor
from typing import IO, Any, TypeAlias

from . import _declarations as d
from . import _native as c
from ._convert import Bytes
from ._errors import FileError, LimitError

__all__ = ["Source"]

LogCallback: TypeAlias = Callable[[str, d.LogLevel, str], object]

STEP_SECONDS = 0.25
MAX_STEPS = 100_000


def check_callback(callback: object) -> None:
    """Now, and not in the update that calls it."""
    if callback is not None and not callable(callback):
        raise TypeError(f"expected a function, not {callback!r}")


def log_to_logging(subsystem: str, level: d.LogLevel, text: str) -> None:
    logging.getLogger("vistalod").log(getattr(logging, level.name), "%s: %s", subsystem, text)


class Source:
    """Where the blobs of a world come from, when that is not a file.

    `read` is given a blob's hash, after each update. It returns the blob as it is stored, or with
    `decoded` as Reader.decode gives it. If it raises, that load fails and is tried again later.
    With an `executor` it runs there, and the update does not wait for it.
    """

    def __init__(
        self,
        read: Callable[[int], Bytes],
        content_hash: int,
        *,
        decoded: bool = False,
        executor: Executor | None = None,
    ) -> None:
        self.read, self.content_hash = read, content_hash
        self.decoded, self.executor = decoded, executor


class Feed:
    """A source at work for one scene."""

    def __init__(self, scene: c.Handle, source: Source) -> None:
        self._scene, self._source = scene, source
        self.handle = c.new_source()
        self._reads: dict[int, Any] = {}

    def serve(self) -> None:
        executor = self._source.executor
        reads = {blob: read for blob, read in self._reads.items() if not read.done()}
        for blob in c.wanted_blobs(self._scene, self.handle):
            if not executor:
                self._load(blob)
            elif blob not in reads:
                reads[blob] = executor.submit(self._load, blob)
        self._reads = reads

    def wait(self) -> None:
        self.serve()
        for read in self._reads.values():
            read.result()

    def _load(self, blob: int) -> None:
        answer: bytes | str
        try:
            answer = memoryview(self._source.read(blob)).tobytes()  # type: ignore[arg-type]
        except Exception as fault:
            answer = f"{type(fault).__name__}: {fault}"
        c.deliver(self._scene, self.handle, blob, answer, not self._source.decoded)


class Stepper:
    """What a scene shares with its leases and routes, which can update it too."""

    def __init__(self, scene: c.Handle, confirms_uploads: bool) -> None:
        self.scene = scene
        self.frame: d.Frame | None = None
        self.inbox: list[tuple[Any, ...]] = []
        self.feeds: list[Feed] = []
        self.on_log: LogCallback = log_to_logging
        self.trace_file: IO[bytes] | None = None
        self.routes: dict[int, Callable[[d.RouteResult | None], None]] = {}
        self.lock = threading.RLock()  # a result may come before its request has returned
        self.last_failure = "a blob keeps failing to load"
        self._confirms_uploads = confirms_uploads
        self._time = 0.0
        c.vista_log_set_callback(scene, self.inbox)

    def update(self, now: float | None) -> d.Frame:
        now = time.monotonic() if now is None else now
        frame = self.frame = c.vista_scene_update(self.scene, now)
        self._time = now
        for feed in self.feeds:
            feed.serve()
        if self.inbox:
            self.deliver()
        return frame

    def deliver(self) -> None:
        """If a callback raises, the messages after its own wait for the next time."""
        while True:
            with self.lock:
                if not self.inbox:
                    return
                kind, *arguments = self.inbox.pop(0)
                finish = self.routes.pop(arguments[0].route, None) if kind == "route" else None
                if kind == "trace" and self.trace_file:
                    self.trace_file.write(*arguments)
            if finish:
                finish(*arguments)
            elif kind == "log":
                self.on_log(arguments[0], d.LogLevel(arguments[1]), arguments[2])

    def wait(self) -> None:
        for feed in self.feeds:
            feed.wait()
        c.vista_scene_wait(self.scene)

    def run_until(self, is_done: Callable[[d.Frame], bool], needs_all: bool = False) -> None:
        """With `needs_all`, a blob that keeps failing ends it."""
        for _ in range(MAX_STEPS):
            frame = self.update(self._time + STEP_SECONDS)
            for node in frame.loaded if self._confirms_uploads else ():
                c.vista_node_confirm(self.scene, node)
            self.last_failure = next(iter(frame.failures), self.last_failure)
            if is_done(frame):
                return
            if needs_all and c.vista_paging_read_stats(self.scene).given_up:
                raise FileError(self.last_failure)
            self.wait()
            c.vista_nav_wait(self.scene)
        raise LimitError(f"it has not finished after {MAX_STEPS} updates")
