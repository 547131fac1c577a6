"""What the extension needs in order to convert arguments and results."""

import math
import operator
import os
import pathlib
from collections.abc import Callable, Collection, Mapping, Sequence
from enum import IntEnum
from typing import Any, Generic, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native as c
from ._errors import BY_STATUS, ArgumentError, StaleError

Path: TypeAlias = str | os.PathLike[str]
Vector: TypeAlias = Sequence[float] | NDArray[Any]
Texts: TypeAlias = Collection[str]
Bytes: TypeAlias = bytes | bytearray | memoryview | NDArray[Any]
Fields: TypeAlias = Mapping[str, Any] | Sequence[Any]

PACKAGE = pathlib.Path(__file__).parent

T = TypeVar("T")
E = TypeVar("E", bound=IntEnum)


def _integers(given: ArrayLike, dtype: np.dtype[Any]) -> NDArray[Any]:
    if isinstance(given, list | tuple | set | frozenset | range):
        # NumPy would make floats of a list in which only some ids fit 63 bits.
        array = np.array([operator.index(cast(int, each)) for each in given], object)
    elif (array := np.asarray(given)).size and array.dtype.kind not in "iu":
        raise TypeError(f"expected integers, not {array.dtype}")
    if array.size and array.dtype != dtype:
        limits = np.iinfo(dtype)
        if int(array.min()) < limits.min or int(array.max()) > limits.max:
            raise ArgumentError(f"a value is out of the range of {dtype}")
    return array


def _is_frozen(array: NDArray[Any]) -> bool:
    base = array.base
    return isinstance(base, bytes) or (isinstance(base, np.ndarray) and _is_frozen(base))


def as_array(given: ArrayLike, dtype: DTypeLike, width: int = 0, borrow: int = 1) -> NDArray[Any]:
    """A packed array of that type, with rows of `width`.

    Unless it may borrow, it is one that no other thread can change once it has been checked.
    """
    dtype = np.dtype(dtype)
    array = _integers(given, dtype) if dtype.kind in "iu" else np.asarray(given)
    if array.dtype.kind not in "biufO":
        raise TypeError(f"expected numbers, not {array.dtype}")
    if array.shape != (0,) and (math.prod(array.shape[1:]) != (width or 1) or not array.ndim):
        wanted = f"(n, {width})" if width else "(n,)"
        raise ArgumentError(f"expected an array of the shape {wanted}, not {array.shape}")
    is_usable = array.flags.aligned and (borrow or _is_frozen(array))
    packed: NDArray[Any] = array.astype(dtype, order="C", copy=not is_usable, subok=False)
    return packed.reshape((-1, width) if width else -1)


def as_rows(given: ArrayLike, width: int, name: str) -> tuple[NDArray[Any], tuple[int, ...]]:
    """The vectors along an array's last axis, as rows; and the shape of its other axes."""
    array = np.asarray(given)
    if array.shape != (0,) and array.shape[-1:] != (width,):
        raise ArgumentError(f"{name}: expected {width} numbers for each, not {array.shape}")
    shape = array.shape[:-1] if array.shape != (0,) else (0,)
    return as_array(array.reshape(-1, width), np.float64, width), shape


def fetch(fill: Callable[[NDArray[Any]], int], dtype: DTypeLike) -> NDArray[Any]:
    """Calls a function that returns how many there are, and writes them if they fit."""
    array = np.empty(0, dtype)
    while (count := fill(array)) > len(array):
        array = np.empty(count, dtype)
    return array[:count]


def fetch_text(fill: Callable[[NDArray[Any]], int]) -> str:
    """The same for one that works as snprintf does."""
    return fetch(lambda room: fill(room) + 1, np.uint8)[:-1].tobytes().decode(errors="replace")


class Field(Generic[T]):
    """A member of a result that stays in the scene's memory. Reading it makes a copy."""

    def __init__(self, member: int) -> None:
        self._member = member

    def __get__(self, view: c.View | None, owner: type) -> T:
        return cast(T, self if view is None else view._read(self._member))


def result(name: str) -> Callable[[T], T]:
    """Makes a class what a struct is returned as."""

    def register(cls: T) -> T:
        c.register(name, cls, None)
        return cls

    return register


def enumeration(name: str) -> Callable[[type[E]], type[E]]:
    """The same for an enum. As an argument, a member's name will do too."""

    def register(cls: type[E]) -> type[E]:
        members: dict[object, object] = {None: ", ".join(repr(each.name.lower()) for each in cls)}
        for each in cls:
            members |= dict.fromkeys((int(each), each.name, each.name.lower()), each)
        c.register(name, members, None)
        return cls

    return register


def table(name: str, size: int, /, **columns: tuple[int, type, int]) -> np.dtype[np.void]:
    """The type of a structured array of a struct, from each field's offset, type and length."""
    layout = {
        "names": list(columns),
        "offsets": [offset for offset, _, _ in columns.values()],
        "formats": [(of, (length,)) if length else of for _, of, length in columns.values()],
        "itemsize": size,
    }
    dtype: np.dtype[np.void] = np.dtype(cast(Any, layout))
    c.register(name, None, dtype)
    return dtype


def _set_up() -> None:
    c.set_up(BY_STATUS, StaleError, np.empty, as_array)
    integers = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
    others = {"_Bool": "?", "int": "i4", "float": "f4", "double": "f8"}
    wide = dict.fromkeys(("size_t", "id", "user"), "u8")
    for name, dtype in ({f"{each}_t": each for each in integers} | others | wide).items():
        c.register(name, None, np.dtype(dtype))
    os.register_at_fork(after_in_child=c.note_fork)


_set_up()
