"""Configuration, from dicts, files and settings. docs/configuration.md lists the keys."""

import contextlib
import itertools
import json
import numbers
import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from . import _native as c
from ._convert import Path
from ._declarations import Value, ValueKind
from ._errors import ArgumentError
from ._objects import HEAP

__all__ = ["Config", "ConfigWarning"]

Layer: TypeAlias = Mapping[str, Any] | Path
Config: TypeAlias = Layer | Sequence[Layer] | None
"""A dict, whose keys may be dotted; a JSON file; "KEY=VALUE"; or a list of such layers."""


class ConfigWarning(UserWarning):
    """A mod has set a key that mods may not."""


def plain(value: object) -> object:
    """What JSON has for one of the values that it does not know."""
    if hasattr(value, "tolist"):  # of NumPy and of pandas
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a {type(value).__name__} cannot be written as JSON")


def to_json(value: object) -> str:
    try:
        return json.dumps(value, default=plain, allow_nan=False)
    except ValueError as fault:
        raise ArgumentError(str(fault)) from None


def to_value(value: Any) -> dict[str, Any]:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    match value:
        case None:
            return {"kind": ValueKind.NULL}
        case bool():
            return {"kind": ValueKind.BOOL, "number": value}
        case numbers.Real():
            return {"kind": ValueKind.NUMBER, "number": value}
        case str():
            return {"kind": ValueKind.STRING, "string": value}
        case {} if not value:
            return {"kind": ValueKind.OBJECT}
        case [str(), *_]:
            return {"kind": ValueKind.STRINGS, "strings": value}
        case [{}, *_]:
            levels = [(level.get("ratio", 1), level.get("error", 0)) for level in value]
            return {"kind": ValueKind.LEVELS, "levels": levels}
        case [*_]:
            return {"kind": ValueKind.NUMBERS, "numbers": value}
    raise TypeError(f"a key cannot be set to a {type(value).__name__}")


def from_value(value: Value) -> Any:
    match value.kind:
        case ValueKind.BOOL:
            return bool(value.number)
        case ValueKind.NUMBER:
            return value.number
        case ValueKind.STRING:
            return value.string
        case ValueKind.NUMBERS:
            return [] if value.numbers is None else value.numbers.tolist()
        case ValueKind.STRINGS:
            return list(value.strings or ())
        case ValueKind.LEVELS:
            levels = [] if value.levels is None else value.levels.tolist()
            return [{"ratio": ratio, "error": error} for ratio, error in levels]
    return {} if value.kind == ValueKind.OBJECT else None


def read_all(scene: c.Handle) -> dict[str, Any]:
    """Every key in force. The visitor gives the names on a key's path, and then its value."""
    visits: list[tuple[str, Any]] = []
    c.vista_scene_visit_config(scene, visits)
    everything: dict[str, Any] = {}
    path: list[str] = []
    for kind, item in visits:
        if kind == "name":
            path.append(item)
            continue
        section = everything
        for name in path[:-1]:
            section = section.setdefault(name, {})
        section[path[-1]] = from_value(item)
        path.clear()
    return everything


def layers_of(config: Config) -> list[Layer]:
    if config is None:
        return []
    return [config] if isinstance(config, Mapping | str | os.PathLike) else list(config)


def is_setting(layer: Layer) -> bool:
    return isinstance(layer, str) and "=" in layer and not os.path.exists(layer)


def _lay(config: c.Handle, layer: Layer) -> None:
    if isinstance(layer, Mapping):
        nested = {key: value for key, value in layer.items() if "." not in key}
        c.vista_config_read_json(config, to_json(nested).encode(), None)
        for key in (key for key in layer if key not in nested):
            c.vista_config_set(config, key, to_value(layer[key]))
    elif is_setting(layer):
        c.vista_config_read_setting(config, str(layer))
    else:
        c.vista_config_read_file(config, layer)


@contextlib.contextmanager
def native_config(config: Config, mods: Config = None) -> Iterator[c.Handle]:
    handle = c.vista_config_create(HEAP)
    try:
        for layer in layers_of(config):
            _lay(handle, layer)
        for layer in layers_of(mods):
            with native_config(layer) as mod:
                c.vista_config_add_mod(handle, mod)
        for index in itertools.count():
            if (warning := c.vista_config_warning(handle, index)) is None:
                break
            warnings.warn(warning, ConfigWarning, stacklevel=4)
        yield handle
    finally:
        c.vista_config_destroy(handle)
