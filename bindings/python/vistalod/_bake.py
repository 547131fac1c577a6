"""Baking a world. docs/baking.md has the keys of a description."""

import contextlib
import os
import pathlib
import sys
import tempfile
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from . import _native as c
from ._baker import load_baker
from ._config import to_json
from ._convert import Fields, Path
from ._errors import ArgumentError, Error
from ._inputs import Inputs

__all__ = ["BakeWarning", "bake", "merge"]

Progress: TypeAlias = Callable[[str, float], object] | bool | None
"""A function of a stage and its share that is done; or whether to show a line on standard error.
None shows it on a terminal and in a notebook."""

POLL_SECONDS = 0.05


class BakeWarning(UserWarning):
    """The bake made a guess, or left something out."""


@contextlib.contextmanager
def _progress_line() -> Iterator[Callable[[str, float], object]]:
    shown = ""

    def show(stage: str, done: float) -> None:
        nonlocal shown
        if (line := f"baking {stage}: {done:.0%}") != shown:
            print(f"\r{line:{len(shown)}}", end="", file=sys.stderr, flush=True)
            shown = line

    try:
        yield show
    finally:
        print(f"\r{'':{len(shown)}}\r", end="", file=sys.stderr, flush=True)


def _reporter(progress: Progress) -> contextlib.AbstractContextManager[Any]:
    if progress is None:
        progress = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
    return _progress_line() if progress is True else contextlib.nullcontext(progress or None)


class _Inbox(list[tuple[Any, ...]]):
    should_stop = False


class _Job:
    """A bake on a thread of its own, so that the caller's can take Ctrl+C and run callbacks."""

    def __init__(self, call: Callable[[Fields], None], options: dict[str, Any]) -> None:
        self._inbox = _Inbox()
        self._call, self._options = call, options | {"user": self._inbox}
        self._ended = threading.Event()
        self._failure: BaseException | None = None

    def _work(self) -> None:
        try:
            self._call(self._options)
        except BaseException as failure:
            self._failure = failure
        finally:
            self._ended.set()

    def run(self, handlers: Mapping[str, Callable[..., object] | None]) -> None:
        thread = threading.Thread(target=self._work, name="vistalod.bake", daemon=False)
        try:
            thread.start()
            while not self._ended.wait(POLL_SECONDS):
                self._deliver(handlers)
            self._deliver(handlers)
        finally:
            self._inbox.should_stop = True
            if thread.is_alive():
                self._ended.wait()
        if self._failure:
            raise self._failure

    def _deliver(self, handlers: Mapping[str, Callable[..., object] | None]) -> None:
        messages = self._inbox[:]
        del self._inbox[: len(messages)]
        for kind, *arguments in messages:
            if handler := handlers[kind]:
                handler(*arguments)


def _run(
    call: Callable[[Fields], None],
    options: dict[str, Any],
    progress: Progress,
    on_input: Callable[[str], object] | None = None,
    scratch: str = "",
) -> None:
    """Messages name an array by its keys, and not by its file in `scratch`."""

    def tidy(message: str) -> str:
        if not scratch:
            return message
        return message.replace(f"{scratch}/description.json: ", "").replace(f"{scratch}/", "")

    def warn(message: str) -> None:
        warnings.warn(tidy(message), BakeWarning, stacklevel=6)

    load_baker()
    try:
        with _reporter(progress) as report:
            _Job(call, options).run({"progress": report, "warning": warn, "input": on_input})
    except Error as failure:
        raise type(failure)(tidy(str(failure))) from None


def _paths(given: Path | Sequence[Path]) -> list[Path]:
    return [given] if isinstance(given, str | os.PathLike) else list(given)


def bake(
    description: Mapping[str, Any] | Path | Sequence[Path],
    path: Path,
    *,
    progress: Progress = None,
    threads: int = 0,
    afresh: bool = False,
    skip_bad_rows: bool = False,
    shard: tuple[int, int] = (0, 0),
    on_input: Callable[[str], object] | None = None,
) -> pathlib.Path:
    """Bakes a description, a JSON file of one, or bare files into the world at `path`.

    In a description, a height map, an image or a mask may be an array or a Raster. A point list may
    be a data frame, a dict of columns, or rows of x, z or of x, y, z. Paths start from the current
    folder. Ctrl+C, or an exception in a callback, stops the bake. Unless it had just finished,
    `path` is left as it was.
    """
    options = {
        "output": path,
        "threads": threads,
        "afresh": bool(afresh),
        "skip_bad_rows": bool(skip_bad_rows),
        "shard": shard[0],
        "shard_count": shard[1],
    }
    if not isinstance(description, Mapping):
        _run(c.vista_bake, options | {"inputs": _paths(description)}, progress, on_input)
        return pathlib.Path(path)
    if any(shard):
        raise ArgumentError("shard: a merge reads the description again, so it must be a file")
    load_baker()
    with tempfile.TemporaryDirectory(prefix="vistalod-") as scratch:
        file = pathlib.Path(scratch, "description.json")
        file.write_text(to_json(Inputs(file.parent).describe(description)), "utf-8")
        _run(c.vista_bake, options | {"inputs": [file], "folder": ""}, progress, on_input, scratch)
    return pathlib.Path(path)


def merge(
    shards: Sequence[Path], path: Path, *, progress: Progress = None, threads: int = 0
) -> pathlib.Path:
    """Makes a world of all the shards of a bake."""
    _run(c.vista_merge, {"inputs": _paths(shards), "output": path, "threads": threads}, progress)
    return pathlib.Path(path)
