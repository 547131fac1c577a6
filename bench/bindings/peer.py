"""peer.py WORLD INPUTS: the work of main.c, through the Python package."""

import itertools
import json
import sys
import time
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np

import vistalod

QUERIES, GROUPS, FRAMES, ROUNDS, SIDE, RAY_METRES = 1_000_000, 100_000, 40, 3, 2048, 100


def least_ms(work: Callable[[], Any], rounds: int = ROUNDS, repeats: int = 1) -> list[float]:
    times = []
    for _ in range(rounds):
        start = time.thread_time()
        answers = work()
        times.append((time.thread_time() - start) * 1000 / repeats)
    return [min(times), float(np.nansum(answers))]


def time_single_calls(scene: vistalod.Scene) -> dict[str, float]:
    def empty() -> None:
        pass

    group = scene.lod.add_group((0, 0, 0), 1, category="props")
    names = {"scene": scene, "group": group, "empty": empty}
    calls = {
        "empty": "empty()",
        "level": "group.level",
        "state": "group.state",
        "move": "group.move((1.0, 2.0, 3.0))",
        "progress": "scene.progress()",
        "groundAt": "scene.ground_at(100.0, 200.0)",
    }
    return {
        name: min(timeit.repeat(call, timer=time.thread_time, number=100_000, globals=names)) * 1e4
        for name, call in calls.items()
    }


def main(world: str, inputs: str) -> None:
    numbers = np.split(np.fromfile(inputs), [2 * QUERIES, 5 * QUERIES, 8 * QUERIES])
    points, origins, directions = (each.reshape(QUERIES, -1) for each in numbers[:3])
    positions = numbers[3].reshape(2, GROUPS, 3)
    scene = vistalod.Scene.open(world, synchronous=True)
    scene.lease((SIDE / 2, 0, SIDE / 2), SIDE).wait()

    crowd = vistalod.Scene()
    groups = crowd.lod.add_groups(positions[0], 2, category="props", level_count=4)
    frames = itertools.count()

    def run_frames() -> int:
        changes = 0
        for frame in itertools.islice(frames, FRAMES):
            crowd.lod.move_groups(groups, positions[frame % 2])
            crowd.update(frame / 60)
            changes += len(crowd.lod.events.level_changed)
        return changes

    report = {
        "ground": least_ms(lambda: scene.ground_at(points).height),
        "rays": least_ms(lambda: scene.ray_cast_many(origins, directions, RAY_METRES).distance),
        "frame": least_ms(run_frames, ROUNDS * ROUNDS, FRAMES),
        "calls": time_single_calls(scene),
    }
    print(json.dumps(report))


if __name__ == "__main__":
    main(*sys.argv[1:])
