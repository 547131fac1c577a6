"""Loading the baker, which needs the system's GDAL."""

import functools
import pathlib

from . import _native as c

PACKAGE = pathlib.Path(__file__).parent


@functools.cache
def load_baker() -> None:
    try:
        c.load_baker(PACKAGE / "lib" / "libvistalod_bake.so")
    except ImportError as fault:
        gdal = (PACKAGE / "lib" / "gdal.txt").read_text().strip()
        raise ImportError(f"baking needs the system's GDAL, as {gdal}: {fault}") from None
