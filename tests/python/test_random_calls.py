"""Calls every method with a seeded mixture of sense and nonsense, and reads all old results."""

import contextlib
import inspect
import os
import random
import shutil
import typing
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import vistalod

NONSENSE: list[Any] = [
    *(
        None,
        True,
        -1,
        0,
        2**31,
        2**32 - 1,
        2**64 - 1,
        2**64,
        1e15,
        -1e300,
        np.nan,
        np.inf,
        5e-324,
        1j,
    ),
    *("", "a\0b", "\udc80", "é" * 999, b"", b"\xff" * 99, (), {}, {"": 1}, object(), [None] * 3),
    *(
        (np.nan,) * 3,
        (1e15, -1e15, 1e15),
        (np.inf,) * 4,
        (0, 0, 0),
        (0,) * 4,
        ["a"] * 99,
        [[1], [2, 3]],
    ),
    *(np.zeros((0, 3)), np.full((4, 3), np.nan), np.full((2, 4, 3), 1e30), np.ones((3, 2))[::-1]),
    *(
        np.arange(9),
        np.ones(3, ">f2"),
        np.frombuffer(bytes(25), "f8", 3, 1),
        np.array(5),
        np.eye(4) * 1e38,
    ),
]
# These wait for as long as nonsense asks, or start as many threads.
LEFT_OUT = {
    "wait",
    "settle",
    "use_threads",
    "threads",
    "loader_threads",
    "max_hits",
    "head_start",
    "open",
}


class Player:
    def __init__(self, seed: int, world: Path) -> None:
        self.random, self.world = random.Random(seed), world
        self.scene = vistalod.Scene.open(world, synchronous=True, config={"paging.idleSeconds": 2})
        self.scene.set_log_callback(lambda *_: None)
        self.scene.set_view(position=(0, 103, 0))
        self.objects: list[Any] = [
            self.scene.lod,
            self.scene.edits,
            vistalod.Profiler(),
            vistalod.Reader(world),
        ]
        self.objects += [self.scene.start_particles(), self.scene.start_navigation(max_tiles=9)]
        self.scene.edits.cut_hole((50, 0, 50), 30)
        self.changes = self.scene.edits.take()
        self.views: list[Any] = [None]
        self.accepted: set[str] = set()

    def point(self) -> list[float]:
        return [
            self.random.uniform(-90, 90),
            self.random.uniform(98, 110),
            self.random.uniform(-90, 90),
        ]

    def sense(self, name: str, hint: str) -> Any:
        choose = self.random.choice
        ids = [each for each in self.objects if isinstance(each, vistalod.Group)]
        makers: dict[str, Callable[[], Any]] = {
            "world": lambda: self.world,
            "path to": lambda: choose(["a.edits", "a.trace", "a.json"]),
            "groups ids": lambda: ids[-2:],
            "group": lambda: choose([0, *ids]),
            "id": lambda: choose([7, 8, 9]),
            "rotation": lambda: (0, 0.6, 0, 0.8),
            "matrix": lambda: np.eye(4),
            "costs benefits radii": lambda: (1, 2),
            "corners": lambda: [[(-9, 90, -9), (9, 90, -9), (9, 190, -9), (-9, 190, -9)]],
            "changes": lambda: self.changes,
            "profiler": lambda: self.objects[2],
            "node draws batch": lambda: self.view_of(hint),
        }
        for words, make in makers.items():
            if name in words.split():
                return make()
        if "ArrayLike" in hint or "_SupportsArray" in hint:
            return [self.point(), self.point()]
        if "Sequence[float]" in hint:
            return self.point()
        if "str" in hint:
            return choose(
                ["hut", "fir", "props", "terrain", "low", "fov", "debug", "info", "world"]
            )
        return self.random.uniform(0, 9) if "float" in hint else choose([0, 0, 1, 2])

    def view_of(self, hint: str) -> Any:
        fitting = [each for each in self.views[-300:] if f".{type(each).__name__}'" in hint]
        return self.random.choice(fitting[-9:] or ["python"])

    def arguments(self, method: Any) -> dict[str, Any]:
        hints: dict[str, str] = {}
        for name, parameter in inspect.signature(method).parameters.items():
            if parameter.kind == parameter.VAR_KEYWORD:
                options = typing.get_type_hints(typing.get_args(parameter.annotation)[0])
                hints |= {
                    key: str(hint) for key, hint in options.items() if self.random.random() < 0.15
                }
            elif parameter.default is parameter.empty or self.random.random() < 0.3:
                hints[name] = str(parameter.annotation)
        return {
            name: self.random.choice(NONSENSE)
            if self.random.random() < 0.12
            else self.sense(name, hint)
            for name, hint in hints.items()
            if name not in LEFT_OUT
        }

    def keep(self, result: Any) -> None:
        if isinstance(result, vistalod._native.View):
            self.views.append(result)
        elif type(result).__module__.startswith("vistalod") and hasattr(result, "_handle"):
            self.objects.append(result)
        elif isinstance(result, tuple | list):
            for each in result[:9]:
                self.keep(each)

    def use(self, target: Any, name: str) -> None:
        with contextlib.suppress(
            vistalod.Error, TypeError, ValueError, AttributeError, LookupError, OverflowError
        ):
            result = getattr(target, name)
            if inspect.ismethod(result):
                result = result(**self.arguments(result))
            self.keep(result)
            self.accepted.add(f"{type(target).__name__}.{name}")

    def step(self, tick: int) -> None:
        choose = self.random.choice
        if tick % 25 == 0:
            self.keep([self.scene.update(tick / 100), self.scene.draws()])
        target = choose(
            [
                self.scene,
                self.scene,
                choose(self.objects[:6]),
                choose(self.objects),
                choose(self.views[-40:]),
            ]
        )
        names = [name for name in dir(type(target)) if name[0] != "_" and not hasattr(int, name)]
        name = choose(names or ["__class__"])
        is_final = name in ("close", "stop") and (
            target is self.scene or self.random.random() < 0.9
        )
        if name not in LEFT_OUT and not is_final:
            self.use(target, name)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(int(os.environ.get("VISTALOD_SEEDS", "8"))))
def test_no_call_crashes(
    seed: int, hamlet: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    player = Player(seed, Path(shutil.copy(hamlet, tmp_path)))
    for tick in range(5000):
        player.step(tick)
    assert len(player.accepted) > 150
    player.scene.close()
    for target in player.objects + player.views[-99:]:
        player.use(
            target,
            player.random.choice([name for name in dir(target) if name[0] != "_"] or ["__class__"]),
        )
