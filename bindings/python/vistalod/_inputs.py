"""Writes the arrays and data frames of a description as files that the baker reads."""

import math
import os
import pathlib
import struct
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from xml.sax.saxutils import escape

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import ArgumentError
from ._lists import is_table, write_list

__all__ = ["Raster"]

HEIGHT_KEYS = ("terrain", "source")
RASTER_KEYS = {"imagery", "holes", "mask"}
TEXTURE_KEYS = {"albedo", "normal", "texture"}
LIST_SECTIONS = {"instances", "buildings", "emitters"}
GDAL_TYPES = {"uint8": "Byte", "uint16": "UInt16", "int16": "Int16", "float32": "Float32"}
BAND_NAMES = {
    1: ["Gray"],
    2: ["Gray", "Alpha"],
    3: ["Red", "Green", "Blue"],
    4: ["Red", "Green", "Blue", "Alpha"],
}


@dataclass(frozen=True, eq=False)
class Raster:
    """An array with its place on a map. Its first row is the northernmost."""

    values: ArrayLike
    """Of the shape (rows, columns), or (rows, columns, bands)."""
    bounds: tuple[float, float, float, float] | None = None
    """West, south, east and north of the outer edges of its pixels, as rasterio has them."""
    crs: object = None
    """Such as "EPSG:32632"."""
    no_data: float | None = None


def _samples(values: ArrayLike, name: str) -> NDArray[Any]:
    """A mask is written apart, since NaN needs floats and the type says which value is white."""
    array = np.asarray(values)
    if array.ndim == 2:
        array = array[..., np.newaxis]
    if array.ndim != 3 or array.shape[2] not in BAND_NAMES or not array.size:
        raise ArgumentError(
            f"{name}: expected rows and columns with up to 4 bands last, not {np.shape(values)}"
        )
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name}: expected numbers, not {array.dtype}")
    if array.dtype.kind == "b":
        return np.where(array, np.uint8(255), np.uint8(0))
    return np.asarray(array, array.dtype.name if array.dtype.name in GDAL_TYPES else np.float32)


def _place(raster: Raster, rows: int, columns: int, name: str) -> str:
    if raster.bounds is None:
        if raster.crs is not None:
            raise ArgumentError(f"{name}: a raster that has a crs needs bounds")
        return ""
    west, south, east, north = map(float, raster.bounds)
    if not (west < east and south < north):
        raise ArgumentError(f"{name}: the bounds must be west, south, east and north")
    transform = (west, (east - west) / columns, 0, north, 0, (south - north) / rows)
    crs = "" if raster.crs is None else f"<SRS>{escape(_crs_text(raster.crs))}</SRS>"
    return f"{crs}<GeoTransform>{str(transform)[1:-1]}</GeoTransform>"


def _crs_text(crs: object) -> str:
    return f"EPSG:{crs}" if isinstance(crs, int) else str(crs)


def _raw_band(samples: NDArray[Any], band: int, raw: pathlib.Path, extras: str = "") -> str:
    _, columns, bands = samples.shape
    size = samples.itemsize
    return (
        f'<VRTRasterBand dataType="{GDAL_TYPES[samples.dtype.name]}" subClass="VRTRawRasterBand">'
        f'{extras}<SourceFilename relativeToVRT="1">{escape(raw.name)}</SourceFilename>'
        f"<ImageOffset>{band * size}</ImageOffset><PixelOffset>{bands * size}</PixelOffset>"
        f"<LineOffset>{columns * bands * size}</LineOffset></VRTRasterBand>"
    )


def _write_mask(raster: Raster, samples: NDArray[Any], raw: pathlib.Path) -> str:
    """GDAL looks at no other sign of a void once there is a mask, so this has them all."""
    if not np.ma.is_masked(raster.values):
        return ""
    masked = np.ma.getmaskarray(np.asanyarray(raster.values)).reshape(samples.shape)
    voids = masked | (samples == raster.no_data)
    mask = _samples(~voids.all(axis=2), raw.stem)
    mask.tofile(raw)
    return f"<MaskBand>{_raw_band(mask, 0, raw)}</MaskBand>"


def write_raster(raster: Raster, path: pathlib.Path, is_of_heights: bool) -> None:
    """As raw samples, and a GDAL virtual raster that describes them."""
    samples = _samples(raster.values, path.stem)
    rows, columns, bands = samples.shape
    raw = path.with_suffix(".samples")
    np.ascontiguousarray(samples).tofile(raw)
    # Heights are metres, unless they are the shades of an image.
    is_metres = is_of_heights and samples.dtype.kind != "u" and bands == 1
    extras = "<UnitType>m</UnitType>" if is_metres else ""
    if raster.no_data is not None:
        extras += f"<NoDataValue>{float(raster.no_data)!r}</NoDataValue>"
    described = "".join(
        _raw_band(samples, band, raw, f"<ColorInterp>{color}</ColorInterp>{extras}")
        for band, color in enumerate(BAND_NAMES[bands])
    )
    described += _write_mask(raster, samples, path.with_suffix(".valid"))
    path.write_text(
        f'<VRTDataset rasterXSize="{columns}" rasterYSize="{rows}">'
        f"{_place(raster, rows, columns, path.stem)}{described}</VRTDataset>",
        "utf-8",
    )


def write_texture(values: ArrayLike, path: pathlib.Path) -> None:
    """As PNG."""
    samples = _samples(values, path.stem)
    if samples.dtype != np.uint8:
        raise TypeError(f"{path.stem}: a texture must be of uint8")
    rows, columns, bands = samples.shape
    header = struct.pack(">IIBBxxx", columns, rows, 8, {1: 0, 2: 4, 3: 2, 4: 6}[bands])
    lines = np.pad(samples.reshape(rows, -1), ((0, 0), (1, 0)))  # each begins with "no filter"
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(lines.tobytes(), 1), b"IEND")
    framed = (struct.pack(f">I{len(c)}sI", len(c) - 4, c, zlib.crc32(c)) for c in chunks)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))


def _is_array(value: Any) -> bool:
    return isinstance(value, Raster) or is_table(value) or getattr(value, "ndim", 0) > 1


def _is_data(value: Any, keys: tuple[str, ...]) -> bool:
    """Whether it stands in for a file. Where only files can be, so does all that is no path."""
    if not _is_place_of_file(keys):
        return bool(keys) and _is_array(value)
    if isinstance(value, list | tuple) and value:
        return isinstance(value[0], list | tuple | Mapping | float | int)
    is_of_numbers = getattr(value, "ndim", 0) == 1 and value.dtype.kind in "biuf"
    return is_of_numbers or _is_array(value) or isinstance(value, Mapping)


def _is_place_of_list(keys: tuple[str, ...]) -> bool:
    return keys[1:] == ("source",) and keys[0] in LIST_SECTIONS


def _is_place_of_file(keys: tuple[str, ...]) -> bool:
    return keys == HEIGHT_KEYS or _is_place_of_list(keys)


class Inputs:
    """Turns a description into plain JSON, with its arrays as files in a folder."""

    def __init__(self, folder: pathlib.Path) -> None:
        self._folder = folder

    def describe(self, value: Any, keys: tuple[str, ...] = (), kept: Any = ()) -> Any:
        """`kept` is the key "keep" beside the value."""
        if len(keys) == 1 and _is_array(value):
            value = {"source": value}
        if _is_data(value, keys):
            return self._write(value, keys, kept)
        if isinstance(value, Mapping):
            kept = value.get("keep", ())
            section = {key: self.describe(each, (*keys, key), kept) for key, each in value.items()}
            return self._defaults(value.get("source"), keys) | section
        if isinstance(value, list | tuple):
            return [self.describe(each, keys, kept) for each in value]
        if isinstance(value, float | np.floating) and not math.isfinite(value):
            raise ArgumentError(f"{'.'.join(keys)}: expected a finite number, not {value}")
        return value

    def _defaults(self, source: object, keys: tuple[str, ...]) -> dict[str, Any]:
        """What a list's file cannot say for itself."""
        place = (*keys, "source")
        if not (_is_place_of_list(place) and _is_data(source, place)):
            return {}
        crs = getattr(type(source), "crs", None) and getattr(source, "crs", None)
        decimal = {} if keys[0] == "emitters" else {"decimal": "."}
        return decimal | ({"crs": _crs_text(crs)} if crs else {})

    def _write(self, value: Any, keys: tuple[str, ...], kept: Any) -> Any:
        is_of_heights = keys == HEIGHT_KEYS
        if is_of_heights or keys[-1] in RASTER_KEYS or keys[-2:-1] == ("rasters",):
            path = self._new_path(".".join(keys), ".vrt")
            write_raster(value if isinstance(value, Raster) else Raster(value), path, is_of_heights)
        elif keys[-1] in TEXTURE_KEYS:
            path = self._new_path(".".join(keys), ".png")
            write_texture(value, path)
        elif _is_place_of_list(keys):
            # The file's name is the set's, unless that is given.
            path = write_list(value, self._new_path(keys[0], ".csv"), kept)
        elif isinstance(value, np.ndarray) and keys[-1] != "source":
            return value.tolist()
        else:
            raise ArgumentError(f"{'.'.join(keys)}: it cannot be an array or a table")
        return os.fspath(path)

    def _new_path(self, name: str, extension: str) -> pathlib.Path:
        name = "".join(each if each.isalnum() or each == "." else "_" for each in name)
        path, number = self._folder / (name + extension), 1
        while path.exists():
            number += 1
            path = self._folder / f"{name}.{number}{extension}"
        return path
