"""Vistalod, a spatially paged scene manager. Start with Scene.open and bake.

Lengths are metres, times seconds and angles degrees. Space is right-handed with +Y up.
"""

import typing as _typing

from . import _native
from ._bake import *
from ._chain import *
from ._commands import *
from ._config import *
from ._debug import *
from ._declarations import *
from ._downloads import *
from ._drawing import *
from ._edits import *
from ._errors import *
from ._files import *
from ._inputs import *
from ._leases import *
from ._lod import *
from ._nav import *
from ._objects import *
from ._particles import *
from ._planner import *
from ._queries import *
from ._results import *
from ._scene import *
from ._stepping import *

__version__ = _native.vista_version()

NONE = 0xFFFFFFFF
"""In an array, in place of an index."""

if not _typing.TYPE_CHECKING:  # help() lists only these
    __all__ = [name for name in dir() if not name.startswith("_")]
