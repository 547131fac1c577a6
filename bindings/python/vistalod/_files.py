"""World files, without a scene."""

import json
import os
from collections.abc import Mapping
from typing import Any, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _declarations as d
from . import _native as c
from ._convert import Bytes, Path
from ._downloads import Downloader, native_downloads
from ._objects import HEAP, Resource

__all__ = ["Reader", "id_in_set", "put_layer", "read_properties"]

Files: TypeAlias = Mapping[str, Any]
"""World files by name, each as bytes, an mmap or another buffer, in place of the system's files."""


def native_options(
    options: d.SceneOptions, files: Files | None, download: Downloader | None
) -> dict[str, Any]:
    views = {os.fsencode(name): memoryview(each) for name, each in (files or {}).items()}
    access = None if files is None else c.new_files(views)
    return {**options, "allocator": HEAP, "files": access, "http": native_downloads(download)}


class Reader(Resource):
    """Reads the blobs and properties of a world file or a bundle."""

    def __init__(
        self,
        path: Path,
        *,
        files: Files | None = None,
        download: Downloader | None = None,
        **options: Unpack[d.SceneOptions],
    ) -> None:
        self._handle = c.vista_reader_open_with(path, native_options(options, files, download))

    def close(self) -> None:
        c.vista_reader_close(self._handle)

    @property
    def content_hash(self) -> int:
        """It names the manifest."""
        return c.vista_reader_content_hash(self._handle)

    def hashes(self) -> NDArray[np.uint64]:
        """The name of every blob, the manifest's first."""
        return c.vista_reader_hashes(self._handle)

    def blob(self, hash: int) -> bytes:
        """As it is stored."""
        return c.vista_reader_blob(self._handle, hash)

    def decode(self, hash: int) -> bytes:
        return c.vista_reader_decode(self._handle, hash)

    def properties(self, id: int) -> dict[str, Any]:
        """The columns and extras that were kept of an instance or a building."""
        return dict(json.loads(c.vista_reader_properties(self._handle, id)))


def read_properties(path: Path, id: int) -> dict[str, Any]:
    """As Reader.properties, for one id."""
    return dict(json.loads(c.vista_properties_read(path, id)))


def id_in_set(set: str, own_id: str | int) -> int:
    """The id of the row that had `own_id` in its id column."""
    return c.vista_id_in_set(set, str(own_id))


def put_layer(
    path: Path, name: str, tiles: Mapping[tuple[int, int, int], Bytes], *, range: float = 0
) -> None:
    """Adds a layer of your own to a world file: bytes by level, x and z. No tiles remove it."""
    blobs = {key: memoryview(each).tobytes() for key, each in tiles.items()}  # type: ignore[arg-type]
    data = list(blobs.values())
    layer = {"name": name, "range": range, "keys": list(blobs), "data": data}
    c.vista_world_put_layer(path, {**layer, "sizes": [len(each) for each in data]})
