"""Nothing that a program does may crash it, or read what has been freed."""

import contextlib
import gc
import itertools
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import vistalod
from vistalod import Scene, StaleError

POINTS = np.random.default_rng(1).uniform(-600, 600, (200_000, 2))


def test_a_result_is_a_copy_or_raises(scene: Scene) -> None:
    draws = scene.draws()
    batch, node, world = draws.batches[0], draws.tiles[0].node, scene.world
    slots, mesh = batch.slots, node.mesh
    assert mesh
    scene.update()
    for use in (
        lambda: draws.tiles,
        lambda: mesh.positions,
        lambda: scene.matrices(scene.draws(), batch),
    ):
        with pytest.raises(StaleError, match="earlier update"):
            use()
    assert node.layer == "terrain" and (slots == scene.draws().batches[0].slots).all()
    scene.close()
    for late_use in lambda: node.mesh, scene.lod.refresh, scene.update, scene.edits.take:
        with pytest.raises(StaleError, match="the scene object is closed"):
            late_use()
    assert world.models[0].name == "hut" and scene.closed


def test_a_node_ends_when_it_is_unloaded(hamlet: Path) -> None:
    scene = Scene.open(hamlet, config={"paging.idleSeconds": 1, "paging.tileCache": 0})
    with scene.lease((0, 0, -40), 9).wait():
        held = set(scene.nodes())
    unloaded = {node for tick in range(9) for node in scene.update(100 * tick).unloaded}
    scene.lease((0, 0, -40), 9).wait()
    assert unloaded and unloaded < held and not unloaded & set(scene.nodes())
    for node in unloaded:
        with pytest.raises(StaleError, match="unloaded"):
            scene.confirm(node)
    assert all(node.layer for node in held - unloaded)
    with pytest.raises(vistalod.ArgumentError, match="another scene"):
        Scene().confirm(next(scene.nodes()))


def test_objects_go_in_any_order_and_leave_no_memory(hamlet: Path) -> None:
    def make() -> list[Any]:
        scene, profiler = Scene.open(hamlet), vistalod.Profiler()
        scene.set_profiler(profiler)
        scene.start_navigation(threads=1).request((0, 0), (9, 9), lambda _: scene)
        particles = scene.start_particles()
        particles.add()
        return [scene, profiler, particles, scene.update()]

    make()
    gc.collect()
    before = vistalod.allocated_bytes()
    for order, closes in itertools.product(itertools.permutations(range(4)), (False, True)):
        objects = make()
        assert vistalod.allocated_bytes() > before
        for index in order:
            if closes and index < 3:
                objects[index].close()
            objects[index] = None
            for update in (each.update for each in objects[::2] if each):
                with contextlib.suppress(StaleError):
                    update()
        update = None
    gc.collect()
    assert vistalod.allocated_bytes() == before


def test_a_callback_may_do_anything(scene: Scene) -> None:
    nav, results = scene.start_navigation(), []

    def meddle(result: vistalod.RouteResult) -> None:
        results.append(result)
        scene.update()
        nav.stop()
        scene.close()

    nav.request((0, 0), (5, 5), meddle)
    with pytest.raises(StaleError):
        while True:
            scene.update()
    assert len(results) == 1


def test_a_callback_that_raises_loses_nothing(scene: Scene) -> None:
    nav = scene.start_navigation()
    routes = [nav.request((0, 0), (2, 2), lambda _: 1 / 0) for _ in range(2)]
    for route in routes:
        with pytest.raises(ZeroDivisionError):
            route.wait()
        assert route.result and scene.frame and not scene.frame.failures


def test_an_argument_may_close_the_scene(scene: Scene) -> None:
    class Closer:
        def __float__(self) -> float:
            position.clear()
            scene.close()
            return 0.0

    position: list[Any] = [Closer(), 1.5, 2.5]
    with pytest.raises(StaleError):
        scene.ground_under(position)


def test_a_finalizer_never_runs_inside_a_call(scene: Scene) -> None:
    class Updater:
        def __del__(self) -> None:
            updates.append(scene.update())

    updates: list[object] = []
    thresholds = gc.get_threshold()
    for threshold in range(1, 40):
        gc.collect(0)
        cycle: list[Any] = [Updater()]
        cycle.append(cycle)
        del cycle
        gc.set_threshold(threshold)
        assert scene.world.materials and scene.config
        gc.set_threshold(*thresholds)
    gc.collect()
    assert len(updates) == 39


def hammer(*calls: Callable[[], object], then: Callable[[], object]) -> None:
    """Repeats each call on a thread of its own, and runs `then` while all are at it."""
    warm = threading.Barrier(len(calls) + 1)
    over = threading.Event()

    def repeat(call: Callable[[], object]) -> None:
        for count in itertools.takewhile(lambda _: not over.is_set(), itertools.count()):
            with contextlib.suppress(vistalod.Error):
                call()
            if count == 3:
                warm.wait()

    threads = [threading.Thread(target=repeat, args=[call], daemon=True) for call in calls]
    for thread in threads:
        thread.start()
    warm.wait(60)
    then()
    over.set()
    for thread in threads:
        thread.join()


def test_threads_share_a_scene_and_close_it_under_each_other(scene: Scene, hamlet: Path) -> None:
    expected = scene.ground_at(POINTS[:20_000]).height

    def query() -> None:
        assert (scene.ground_at(POINTS[:20_000]).height == expected).all()

    def read() -> object:
        return [tile.node.mesh and tile.node.mesh.positions for tile in scene.draws().tiles]

    def close_soon() -> None:
        for _ in range(20):
            scene.update()
        scene.close()

    def emit() -> None:
        scene.start_particles().add()

    hammer(query, query, read, scene.update, emit, lambda: scene.reload(hamlet), then=close_soon)


def test_arrays_may_change_during_a_call() -> None:
    scene = Scene()
    positions = np.ones((20_000, 3))
    good = scene.lod.add_groups(positions, 1, category="props")
    ids = good.copy()

    def scribble() -> None:
        for value in np.nan, 1e300, 5:
            positions[-900:] = value
        ids[-900:] = 2**40 + 2**23
        ids[:] = good

    def work() -> None:
        for _ in range(300):
            with contextlib.suppress(vistalod.Error):
                scene.lod.move_groups(ids, positions)
            scene.update()

    hammer(scribble, then=work)
    assert len(scene.lod.read_groups(good).levels) == len(good)


def test_other_threads_run_during_a_long_call(scene: Scene) -> None:
    """With no switch by time, the main thread runs only when the other gives up the lock."""
    stages: list[str] = []
    arrays = {"heights": np.empty(len(POINTS))}

    def query() -> None:
        for _ in range(50):
            if stages:
                return
            vistalod._native.vista_ground_at_many(scene._handle, POINTS, arrays)
        stages.append("never released")

    interval = sys.getswitchinterval()
    sys.setswitchinterval(100)
    try:
        (thread := threading.Thread(target=query)).start()
        stages.append("main")
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert stages == ["main"]


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_opens_its_own_scene(scene: Scene, hamlet: Path) -> None:
    if child := os.fork():
        assert os.waitpid(child, 0)[1] == 0 and scene.ground_at(0, 0)
        return
    status = 1
    try:
        with pytest.raises(StaleError, match="forked"):
            scene.update()
        scene.close()
        status = int(Scene.open(hamlet).lease((0, 0, 0), 9).wait().state.progress != 1)
    finally:
        os._exit(status)


def test_the_interpreter_exits_while_daemons_are_in_calls(hamlet: Path) -> None:
    program = f"""
import threading, numpy, vistalod
scene = vistalod.Scene.open({str(hamlet)!r})
particles, points, busy = scene.start_particles(), numpy.zeros((99999, 2)), threading.Semaphore(0)
def repeat(call, *arguments):
    while True:
        call(*arguments)
        busy.release()
for call in (scene.update,), (scene.ground_at, points), (scene.log, "still here"):
    threading.Thread(target=repeat, args=call, daemon=True).start()
for _ in range(30):
    busy.acquire()
"""
    subprocess.run([sys.executable, "-B", "-c", program], check=True, timeout=60)
