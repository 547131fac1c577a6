"""Writes a data frame, or other rows, as a list that the baker reads."""

import csv
import pathlib
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any
from xml.sax.saxutils import escape, quoteattr

import numpy as np
from numpy.typing import NDArray

from ._errors import ArgumentError

ROWS_AT_A_TIME = 1 << 16
EXACT_FLOATS = 1 << 53
BOOLEAN = ' type="Integer" subtype="Boolean"'


def is_table(value: object) -> bool:
    return hasattr(value, "columns") or (isinstance(value, np.ndarray) and bool(value.dtype.names))


def _columns_of_rows(rows: Any, name: str) -> Mapping[str, Any]:
    if isinstance(rows, list | tuple) and all(isinstance(row, Mapping) for row in rows):
        keys = dict.fromkeys(key for row in rows for key in row)
        return {key: [row.get(key) for row in rows] for key in keys}
    array = np.asarray(rows, object)
    if array.ndim != 2 or array.shape[1] not in (2, 3):
        raise ArgumentError(f"{name}: expected rows of x, z or x, y, z, not {array.shape}")
    return dict(zip("xz" if array.shape[1] == 2 else "xyz", array.T, strict=True))


def _columns(rows: Any, name: str) -> dict[str, NDArray[Any]]:
    if not (is_table(rows) or isinstance(rows, Mapping)):
        rows = _columns_of_rows(rows, name)
    names = rows.dtype.names if isinstance(rows, np.ndarray) else getattr(rows, "columns", rows)
    given = {str(each): rows[each] for each in names}
    index = getattr(rows, "index", None)
    for level in filter(None, getattr(index, "names", ())):  # as after set_index("id")
        given.setdefault(str(level), rows.index.get_level_values(level))
    # As objects, so that a column of ids that lacks some does not become one of floats.
    columns = {key: np.asarray(each, object) for key, each in given.items()}
    if len({each.shape for each in columns.values()}) != 1 or any(
        each.ndim != 1 for each in columns.values()
    ):
        raise ArgumentError(f"{name}: expected columns of one length")
    return columns


def _is_missing(value: object) -> bool:
    return value is None or type(value).__name__ in ("NAType", "NaTType") or value != value


def _cell(value: object) -> object:
    if isinstance(value, float) and value.is_integer() and abs(value) < EXACT_FLOATS:
        return int(value)  # pandas makes floats of ids after a join, and 7.0 must stay the id 7
    return "" if _is_missing(value) else value


def _field_type(column: NDArray[Any]) -> str:
    """GDAL's attributes for it; none for text."""
    values = [each for each in column.tolist() if not _is_missing(each)]
    types = set(map(type, values))
    if types <= {bool, np.bool_}:
        return BOOLEAN
    if all(issubclass(each, Integral) for each in types):
        return ' type="Integer64"' if max(map(abs, values)) < 1 << 63 else ""
    return ' type="Real"' if all(issubclass(each, Real) for each in types) else ""


def _zeros_and_ones(column: NDArray[Any]) -> NDArray[Any]:
    return np.array([None if _is_missing(each) else int(each) for each in column], object)


def _write_types(types: Mapping[str, str], source: pathlib.Path) -> pathlib.Path:
    """As a GDAL virtual layer over the CSV file, where all is text."""
    fields = "".join(f"<Field name={quoteattr(name)}{each}/>" for name, each in types.items())
    path = source.with_suffix(".vrt")
    path.write_text(
        f"<OGRVRTDataSource><OGRVRTLayer name={quoteattr(source.stem)}>"
        f'<SrcDataSource relativeToVRT="1">{escape(source.name)}</SrcDataSource>'
        '<OpenOptions><OOI key="HEADERS">YES</OOI><OOI key="EMPTY_STRING_AS_NULL">YES</OOI>'
        f"</OpenOptions><GeometryType>wkbNone</GeometryType>{fields}"
        "</OGRVRTLayer></OGRVRTDataSource>",
        "utf-8",
    )
    return path


def write_list(rows: Any, path: pathlib.Path, kept: Any) -> pathlib.Path:
    """As CSV, and returns the file to bake. A geometry, such as Shapely's, is written as WKT."""
    columns = _columns(rows, path.stem)
    wanted = {str(each).lower() for each in (kept if np.ndim(kept) else [kept])}
    types = {
        key: _field_type(each) if key.lower() in wanted else "" for key, each in columns.items()
    }
    columns |= {key: _zeros_and_ones(columns[key]) for key in types if types[key] == BOOLEAN}
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        for first in range(0, len(next(iter(columns.values()))), ROWS_AT_A_TIME):
            parts = (each[first : first + ROWS_AT_A_TIME].tolist() for each in columns.values())
            writer.writerows(zip(*(map(_cell, part) for part in parts), strict=True))
    return _write_types(types, path) if any(types.values()) else path
