"""Baking a world. docs/baking.md has the keys of a description."""

import contextlib
import operator
import os
import pathlib
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import IO, Any, TypeAlias

from ._config import to_json
from ._convert import PACKAGE, Path
from ._errors import BY_STATUS, ArgumentError, Error
from ._inputs import Inputs

__all__ = ["BakeWarning", "bake", "merge"]

Progress: TypeAlias = Callable[[str, float], object] | bool | None
"""A function of a stage and its share that is done; or whether to show a line on standard error.
None shows it on a terminal and in a notebook."""

BAKER = PACKAGE / "bin" / "baker"  # bindings/python/baker/main.c
EXIT_LIBRARY_MISSING = 127
STOP_SECONDS = 3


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


def _messages(pipe: IO[bytes]) -> Iterator[tuple[str, float, str]]:
    rest = b""
    while more := os.read(pipe.fileno(), 1 << 16):
        *whole, rest = (rest + more).split(b"\0")
        for message in whole:
            word, number, text = os.fsdecode(message).split(" ", 2)
            yield word, float(number), text


def _environment() -> dict[str, str]:
    """Without what points the system's GDAL at the data or plug-ins of one that Python has."""
    is_private = sys.prefix not in ("/usr", "/usr/local")
    return {
        name: value
        for name, value in os.environ.items()
        if not (is_private and name.startswith(("GDAL_", "PROJ_")) and value.startswith(sys.prefix))
    }


@contextlib.contextmanager
def _baker(arguments: list[Path]) -> Iterator[Iterator[tuple[str, float, str]]]:
    """Its messages. If the block is left early, the bake is stopped."""
    with tempfile.TemporaryFile() as complaints:
        process = subprocess.Popen(
            [BAKER, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=complaints,
            env=_environment(),
        )
        assert process.stdout
        try:
            yield _messages(process.stdout)
            process.wait()
        finally:
            process.stdout.close()
            process.terminate()
            try:
                process.wait(STOP_SECONDS)
            except (subprocess.TimeoutExpired, KeyboardInterrupt):
                process.kill()  # the next bake removes what it leaves half written
                process.wait()
        complaints.seek(0)
        said = complaints.read().decode(errors="replace").strip()
    if process.returncode == EXIT_LIBRARY_MISSING:
        gdal = (PACKAGE / "lib" / "gdal.txt").read_text().strip()
        raise ImportError(f"baking needs the system's GDAL, as {gdal}: {said}")
    if process.returncode:
        raise Error(f"the baker ended with the status {process.returncode}: {said}")


def _run(
    arguments: list[Path],
    progress: Progress,
    on_input: Callable[[str], object] | None = None,
    scratch: str | None = None,
) -> None:
    """Messages name an array by its keys, and not by its file in `scratch`."""
    with _reporter(progress) as report, _baker(arguments) as messages:
        for word, number, text in messages:
            if scratch and word != "input":
                text = text.replace(f"{scratch}/description.json: ", "").replace(f"{scratch}/", "")
            if word == "progress" and report:
                report(text, number)
            elif word == "input" and on_input:
                on_input(text)
            elif word == "warning":
                warnings.warn(text, BakeWarning, stacklevel=3)
            elif word == "ended" and number:
                raise BY_STATUS[int(number)](text)


def _numbers(*values: int) -> list[Path]:
    if not all(0 <= operator.index(each) < 1 << 32 for each in values):
        raise ArgumentError("a number of threads or shards is out of range")
    return [str(int(each)) for each in values]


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
    options = _numbers(threads, afresh, skip_bad_rows, shard[0], shard[1])
    if not isinstance(description, Mapping):
        _run(["bake", path, "0", *options, *_paths(description)], progress, on_input)
        return pathlib.Path(path)
    if any(shard):
        raise ArgumentError("shard: a merge reads the description again, so it must be a file")
    with tempfile.TemporaryDirectory(prefix="vistalod-") as scratch:
        file = pathlib.Path(scratch, "description.json")
        file.write_text(to_json(Inputs(file.parent).describe(description)), "utf-8")
        _run(["bake", path, "1", *options, file], progress, on_input, scratch)
    return pathlib.Path(path)


def merge(
    shards: Sequence[Path], path: Path, *, progress: Progress = None, threads: int = 0
) -> pathlib.Path:
    """Makes a world of all the shards of a bake."""
    _run(["merge", path, *_numbers(0, threads, 0, 0, 0, 0), *_paths(shards)], progress)
    return pathlib.Path(path)
