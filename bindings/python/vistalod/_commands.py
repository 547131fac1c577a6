"""Tables and pictures, from the `vistalod` command that comes with the package."""

import json
import os
import pathlib
import re
import subprocess
import tempfile
import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._config import Config, is_setting, layers_of, to_json
from ._convert import PACKAGE, Path, Vector
from ._errors import ArgumentError, Error, FileError

__all__ = ["Picture", "Table", "snapshot", "tiles", "trace_frames", "trace_loads"]

Table: TypeAlias = dict[str, NDArray[Any]]
"""Columns by name, as pandas.DataFrame takes them."""

COMMAND = PACKAGE / "bin" / "vistalod"
EXIT_USAGE = 2


def _option(name: str, value: Any) -> str:
    if value is True:
        return f"--{name}"
    is_several = isinstance(value, Iterable) and not isinstance(value, str)
    return f"--{name}={','.join(map(str, value)) if is_several else value}"


def _report(command: str, operand: Path, *more: str, **options: Any) -> Any:
    if not os.path.exists(operand):  # the command's status does not tell one failure from another
        raise FileError(f"{os.fspath(operand)}: No such file or directory")
    given = [
        _option(*each) for each in options.items() if each[1] is not None and each[1] is not False
    ]
    line = [os.fspath(COMMAND), command, "--json", *more, *given, "--", os.fspath(operand)]
    ran = subprocess.run(line, capture_output=True, encoding="utf-8", errors="replace", check=False)
    messages = [each.removeprefix("vistalod: ") for each in ran.stderr.splitlines()]
    if ran.returncode:
        raise (ArgumentError if ran.returncode == EXIT_USAGE else Error)("\n".join(messages))
    for message in messages:
        warnings.warn(message, stacklevel=3)
    return json.loads(ran.stdout)


def _column(name: str, values: list[Any]) -> NDArray[Any]:
    if name == "hash":
        return np.array([int(each, 16) for each in values], np.uint64)
    if name in ("failure", "reloadedBecause") or any(isinstance(each, str) for each in values):
        return np.array(values, object)
    return np.array(values, np.float64 if None in values else None)


def _table(rows: list[dict[str, Any]], reals: Collection[str]) -> Table:
    """Names become Python's, hashes numbers, and a missing number NaN.

    JSON does not tell 1 from 1.0, so `reals` names the columns that are always of floats.
    """
    table = {
        re.sub("[A-Z]", r"_\g<0>", name).lower(): _column(name, [row[name] for row in rows])
        for name in (rows[0] if rows else ())
    }
    return table | {name: table[name].astype(np.float64) for name in reals if rows}


def tiles(
    world: Path,
    *,
    layer: str | None = None,
    level: int | None = None,
    area: Vector | None = None,
) -> Table:
    """A row for each tile of a world, a bundle or a cache. `area` is x, z, x, z of two corners."""
    rows = _report("tiles", world, limit=0, layer=layer, level=level, area=area)["tiles"]
    keys = [row["tile"].rsplit("/", 3) for row in rows]
    places = [{"layer": k[0], "level": int(k[1]), "x": int(k[2]), "z": int(k[3])} for k in keys]
    return _table([place | row for place, row in zip(places, rows, strict=True)], ["error"])


def trace_frames(trace: Path) -> Table:
    """A row for each update: its time, camera, bytes, nodes and triangles."""
    reals = ["time", "x", "y", "z", "update_ms", "reported_ms", "budget_scale"]
    return _table(_report("history", trace, table="frames")["frames"], reals)


def trace_loads(trace: Path) -> Table:
    """A row for each load: what it was of, and when it was requested, delivered and ended."""
    reals = ["requested", "returned", "delivered", "ended"]
    return _table(_report("history", trace, table="loads")["loads"], reals)


@dataclass(frozen=True)
class Picture:
    """A notebook shows it."""

    png: bytes = field(repr=False)
    eye: tuple[float, ...]
    look: tuple[float, ...]
    triangles: int

    def save(self, path: Path) -> None:
        pathlib.Path(path).write_bytes(self.png)

    def _repr_png_(self) -> bytes:
        return self.png


def _config_options(config: Config, folder: pathlib.Path) -> list[str]:
    options = []
    for index, layer in enumerate(layers_of(config)):
        if not isinstance(layer, Mapping):
            options.append(_option("set" if is_setting(layer) else "config", layer))
            continue
        file = folder / f"{index}.json"
        file.write_text(to_json({key: each for key, each in layer.items() if "." not in key}))
        options.append(_option("config", file))
        options += [f"--set={key}={to_json(each)}" for key, each in layer.items() if "." in key]
    return options


def snapshot(
    world: Path,
    *,
    eye: Vector | None = None,
    look: Vector | None = None,
    lonlat: bool = False,
    width: int = 960,
    height: int = 540,
    fov: float | None = None,
    sun: Vector | None = None,
    sea: float | Literal["none"] | None = None,
    config: Config = None,
    mounts: Sequence[Path] = (),
    edits: Path | None = None,
) -> Picture:
    """Draws a world without a GPU, as `vistalod snapshot` does. `edits` is a saved file."""
    with tempfile.TemporaryDirectory(prefix="vistalod-") as scratch:
        output = pathlib.Path(scratch, "picture.png")
        more = _config_options(config, output.parent) + [_option("mount", each) for each in mounts]
        camera = {"eye": eye, "look": look, "lonlat": lonlat, "fov": fov}
        picture = {"output": output, "width": width, "height": height, "sun": sun, "sea": sea}
        report = _report("snapshot", world, *more, edits=edits, **camera, **picture)
        png = output.read_bytes()
    return Picture(png, tuple(report["eye"]), tuple(report["look"]), report["triangles"])
