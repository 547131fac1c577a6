import io
import logging
import mmap
import shutil
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pandas
import pytest

import vistalod
from vistalod import HitKind, NodeKind, Scene

NORTH = (0, 0, -1)


def drawn_positions(scene: Scene) -> list[tuple[float, ...]]:
    draws = scene.draws()
    found = [scene.matrices(draws, batch)[:, 12:15] + draws.origin for batch in draws.batches]
    return [tuple(row.round()) for rows in found for row in rows]


def test_the_ground_is_drawn_with_its_image(scene: Scene) -> None:
    draws = scene.draws()
    tile = next(each for each in draws.tiles if each.ground)
    mesh, image = tile.node.mesh, tile.rasters[0].texture
    assert mesh and image and mesh.vertices is not None and mesh.indices is not None
    heights = mesh.vertices[mesh.indices[: mesh.surface_index_count], 1]
    assert abs(heights + tile.position[1] + draws.origin[1] - 100).max() < 14
    assert tile.parts["material"][0] == vistalod.NONE and mesh.colors is None
    assert image.pixels.shape == (image.height, image.width, 4)
    assert tile.node in set(scene.nodes()) and scene.mount_of(tile.node) == scene.mounts[0]
    assert "ground" in vistalod.cause_text(vistalod.Cause.COARSEST_GROUND)
    assert 0 < scene.layer_bytes("terrain") < scene.stats.bytes and scene.progress() == 1
    assert scene.texture(99) is None and scene.simd
    scene.remove_view()
    assert scene.progress() == 0


def test_an_instance_is_drawn_hit_and_hidden(scene: Scene, hamlet: Path) -> None:
    assert (0, 100, -40) in drawn_positions(scene)
    hit = scene.ray_cast((0, 103, 0), NORTH)
    assert hit and (hit.kind, hit.id, hit.normal) == (HitKind.INSTANCE, 7, (0, 0, 1))
    assert hit.model is not None and scene.world.models[hit.model].name == "hut"
    collider, hut = scene.collider(hit.model), scene.find_instance(7)
    assert collider and collider.vertices[:, 1].max() == pytest.approx(6, abs=0.01)
    assert hut and hut.position[2] == -40 and "structures" in str(scene.explain_instance(7))
    assert scene.ray_cast((0, 103, 0), NORTH, 50, without_tags="hut").id == 0
    assert scene.sweep_cast((0, 103, 0), NORTH, radius=1).distance == pytest.approx(35, abs=0.01)
    assert [each.id for each in scene.overlap((0, 103, -35.5), 1)] == [7]
    assert list(scene.instances_within((0, 100, -40), 1)["id"]) == [7]
    assert vistalod.read_properties(hamlet, 7) == {"owner": "Ada"}

    scene.hide([7, 2**63 + 1])
    scene.hide_set("fir")
    scene.settle()
    assert (0, 100, -40) not in drawn_positions(scene) and scene.hides_set("fir")
    assert list(scene.hidden_ids) == [7, 2**63 + 1]
    scene.hide(7, False)
    assert list(scene.hidden_ids) == [2**63 + 1]


def test_arrays_get_what_single_queries_do(scene: Scene) -> None:
    x, z = np.meshgrid(np.linspace(-700, 600, 9), np.linspace(-600, 600, 7))
    ground = scene.ground_at(x, z)
    singly = [
        scene.ground_at(float(a), float(b)).height for a, b in zip(x.flat, z.flat, strict=True)
    ]
    np.testing.assert_array_equal(ground, np.reshape(singly, x.shape))
    np.testing.assert_array_equal(ground, scene.ground_at(np.stack([x, z], -1)).height)
    assert np.isnan(ground.height[:, 0]).all() and ground.exact.all()
    assert list(pandas.DataFrame(ground.table()).height.isna()) == list(np.isnan(singly))

    origins = np.stack([x, np.full_like(x, 200), z], -1)
    for hits in (
        scene.ray_cast_many(origins, (0, -1, 0), ground_only=True),
        scene.ground_under_many(origins),
    ):
        np.testing.assert_allclose(hits.position[..., 1], ground.height, atol=0.01)
    assert scene.ground_under((0, 0, 0)).height == scene.ground_at(0, 0).height

    rays = scene.ray_cast_many((0, 103, 0), NORTH, [10, 50])
    assert list(rays.id) == [0, 7] and np.isnan(rays.distance[0])
    assert list(scene.sweep_cast_many((0, 103, 0), [NORTH], radius=1).id) == [7]
    ray = {"origin": (0, 103, 0), "direction": NORTH, "max_distance": 50}
    assert [hit.id for hit in scene.ray_cast_each([ray, ray | {"filter": {"skip_id": 7}}])] == [
        7,
        0,
    ]
    assert scene.sweep_cast_each([ray | {"radius": 1}])[0].id == 7
    assert len(scene.ground_at([])) == 0
    assert scene.water_at(0, 0).depth == 0 and scene.water_at(0, 0).exact
    assert scene.water_under((0, 0, 0)).depth == 0
    meshes = [node for node in scene.nodes() if node.mesh]
    assert scene.ground_frame(meshes[0]) is not None
    assert scene.palette(next(scene.nodes())) is None
    with pytest.raises(vistalod.ArgumentError, match="query 1: the position"):
        scene.ground_at([(0, 0), (np.nan, 0)])
    with pytest.raises(vistalod.ArgumentError, match=r"not \(7, 9, 3\), \(9, 3\) and \(\)"):
        scene.ray_cast_many(origins, origins[0])
    with pytest.raises(vistalod.ArgumentError):
        scene.ray_cast((0, np.inf, 0), NORTH)


def test_a_renderer_confirms_and_releases(hamlet: Path) -> None:
    scene = Scene.open(hamlet, confirm_uploads=True, synchronous=True)
    scene.set_view(position=(0, 103, 0))
    scene.use_threads(2)
    waiting: list[vistalod.Node] = []
    slots = 0
    for tick in range(40):
        frame = scene.update(tick)
        slots += sum(len(each.slots) for each in frame.slot_ranges)
        for node in waiting:  # of the update before
            scene.confirm(node)
            if node.layer == "models":
                assert scene.release_data(node) and node.mesh and node.mesh.normals is None
        waiting = list(frame.loaded)
    scene.use_threads(1)
    assert slots > 3 and (0, 100, -40) in drawn_positions(scene)


def test_occluders_hide_what_is_behind_them(scene: Scene) -> None:
    scene.set("visibility.occlusion", True)
    scene.set_occluders([[(-90, 50, -9), (90, 50, -9), (90, 190, -9), (-90, 190, -9)]])
    scene.settle()
    depth = scene.depth()
    assert depth is not None and np.median(depth) == pytest.approx(9, abs=1)
    assert (0, 100, -40) not in drawn_positions(scene)


def test_clusters_and_the_plan_can_be_read(scene: Scene) -> None:
    scene.set_view(position=(0, 103, 0), clusters=True)
    scene.update()
    assert sum(each.records["count"].sum() for each in scene.cluster_frame().changes) > 3
    scene.settle()
    clusters = scene.clusters()
    assert clusters and len(clusters.ranges) == clusters.view.range_count > 0
    assert clusters.batches[0].node.layer == "models"

    scene.configure({"budget": {"enabled": True, "mode": "predictive"}})
    scene.set_cost_model(vistalod.CostModel(1, 0, 0, 0, 0))
    setting = scene.planner.add_setting([0, 1000], [0, 1])
    group = scene.lod.add_group((1, 100, -25), model="fir")
    scene.settle()
    assert scene.plan and scene.plan.model.base == 1 and setting.choice == 0
    assert any(scene.draw_slot(group) in batch.slots for batch in scene.draws().batches)


def test_a_lease_lists_what_enters(hamlet: Path) -> None:
    scene = Scene.open(hamlet)
    with scene.lease((0, 0, -40), 10, only_tags=["hut"]).wait() as lease:
        assert list(lease.state.entered["id"]) == [7]
        lease.move((500, 0, 500))
        scene.update()
        assert list(lease.state.left) == [7]
    with pytest.raises(vistalod.NotFoundError):
        lease.wait()


def test_edits_are_shown_sent_and_saved(scene: Scene, hamlet: Path, tmp_path: Path) -> None:
    edits = scene.edits
    hut = edits.add("hut", (40, 100, 40), scale=(2, 2, 2))
    edits.move(hut, (50, 100, 50))
    edits.remove(7)
    edits.raise_ground((-90, 0, 0), 50, 20)
    edits.cut_hole((90, 0, 0), 40)
    edits.fill_hole((110, 0, 0), 10)
    edits.save(tmp_path / "game.edits")
    assert edits.stats.strokes == 3 and len(edits.take(edits.moment)) < len(edits.take())

    def check(other: Scene) -> None:
        other.lease((0, 0, 0), 200).wait()
        other.settle()
        heights = other.ground_at([-90, 80, 110], 0).height
        np.testing.assert_allclose(heights, [120, np.nan, 100], atol=1.5)
        assert other.edits.are_shown and other.find_instance(hut) and not other.edits.review()

    check(scene)
    (sent := Scene.open(hamlet)).edits.apply(edits.take())
    check(sent)
    (saved := Scene.open(hamlet)).edits.load(tmp_path / "game.edits")
    check(saved)
    saved.edits.replace(None)
    saved.edits.raise_ground((9000, 0, 0), 5, 1)
    saved.settle()
    assert [each.kind for each in saved.edits.review()] == [vistalod.EditKind.RAISE]


def test_an_add_on_comes_and_goes(scene: Scene, hamlet: Path) -> None:
    with scene.mount(hamlet, offset=(1300, 50, 0), name="twin") as twin:
        scene.settle()
        assert twin.state.name == "twin" and scene.mounts[1] == twin
        assert scene.ground_at(1300, 0).height == pytest.approx(150, abs=1)
    scene.reload(hamlet)
    scene.settle()
    assert len(scene.mounts) == 1 and not scene.ground_at(1300, 0)


@pytest.mark.parametrize("decoded", [False, True])
@pytest.mark.parametrize("executor", [None, ThreadPoolExecutor(2)])
def test_a_source_of_ones_own(hamlet: Path, decoded: bool, executor: Any) -> None:
    with vistalod.Reader(hamlet) as reader:
        read = reader.decode if decoded else reader.blob
        blobs = {int(each): read(each) for each in reader.hashes()}
        source = vistalod.Source(
            blobs.__getitem__, reader.content_hash, decoded=decoded, executor=executor
        )
        assert reader.properties(8) == {"owner": "Bo"}
    with Scene.open(source) as scene:
        scene.mount(source, offset=(2000, 0, 0))
        scene.lease((0, 0, 0), 100).wait()
        assert scene.ray_cast((0, 103, 0), NORTH).id == 7
        kept = dict(blobs)
        blobs.clear()
        scene.set_log_callback(lambda *_: None)
        with pytest.raises(vistalod.FileError, match="KeyError"):
            scene.lease((2000, 0, 0), 900).wait()
        blobs.update(kept)
        scene.reset_failures()
        assert scene.lease((2000, 0, 0), 900).wait().state.progress == 1


def test_a_world_in_memory_is_held_there(hamlet: Path) -> None:
    with hamlet.open("rb") as file:
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    scene = Scene.open("pak:/world", files={"pak:/world": mapped})
    with pytest.raises(BufferError):
        mapped.close()
    scene.lease((0, 0, 0), 100).wait()
    assert scene.ray_cast((0, 103, 0), NORTH).id == 7
    with pytest.raises(vistalod.Error, match="pak:/other"):
        scene.reload("pak:/other")


def test_a_url_opens_through_ones_own_client(hamlet: Path, tmp_path: Path) -> None:
    subprocess.run([sys.executable, "-m", "vistalod", "bundle", hamlet, "-o", tmp_path], check=True)

    def download(url: str, headers: dict[str, str]) -> vistalod.Reply:
        whole = (tmp_path / url.removeprefix("https://pak.invalid/")).read_bytes()
        if "Range" not in headers:
            return vistalod.Reply(200, [whole[:9], whole[9:]])
        first, last = map(int, headers["Range"].removeprefix("bytes=").split("-"))
        return vistalod.Reply(206, whole[first : last + 1])

    scene = Scene.open("https://pak.invalid/", download=download)
    scene.lease((0, 0, 0), 100).wait()
    assert scene.ray_cast((0, 103, 0), NORTH).id == 7
    with pytest.raises(vistalod.Error, match="raised FileNotFoundError"):
        scene.reload("https://pak.invalid/other/")
    alive = weakref.ref(download)
    del download
    scene.close()
    assert alive() is None


def test_a_layer_of_ones_own_arrives(hamlet: Path, tmp_path: Path) -> None:
    world = Path(shutil.copy(hamlet, tmp_path / "wörld.vista"))
    vistalod.put_layer(world, "spawns", {(0, 0, 0): b"wolf"}, range=100)
    nodes = Scene.open(world).lease((5, 0, 5), 1, layers="spawns").wait().state.nodes
    assert [(each.kind, each.data) for each in nodes] == [(NodeKind.DATA, b"wolf")]
    with pytest.raises(OSError, match="été"):
        Scene.open(tmp_path / "été.vista")


@pytest.mark.parametrize("threads", [None, 2])
def test_a_route_goes_round(scene: Scene, threads: int | None) -> None:
    answered: list[vistalod.RouteResult] = []
    with scene.start_navigation(threads=threads, radius=0.5) as nav:
        route = nav.request((0, -20), (0, -60), answered.append, costs={"terrain": 2})
        assert route.wait().outcome == vistalod.RouteOutcome.FOUND and answered == [route.result]
        assert 40 < answered[0].length < 46 and abs(answered[0].points[:, 0]).max() > 4
        with nav.block((-9, 90, -45), (9, 110, -35)):
            assert nav.request((0, -20), (0, -60)).wait().length > answered[0].length + 1
        scene.lod.set_debug(True)
        lines = scene.create_lines()
        lines.add_route(answered[0].points)
        lines.add_navigation((0, 100, -40), 20)
        assert len(scene.line_vertices()) > 8

        (cancelled := nav.request((0, 0), (9, 9), answered.append)).cancel()
        unanswered = nav.request((0, 0), (9, 9), answered.append)
    for route in cancelled, unanswered:
        with pytest.raises(vistalod.NotFoundError):
            route.wait()
    assert len(answered) == 1


def test_deferred_tiles_wait_for_the_host(scene: Scene) -> None:
    nav = scene.start_navigation()
    nav.defer_tiles()
    route = nav.request((0, 0), (5, 5))
    for _ in range(20):
        scene.update()
        scene.wait()
    assert nav.stats.jobs > 0 and nav.stats.tiles_made == 0 and nav.make_tile()
    nav.wait()
    assert not nav.make_tile() and route.wait().length == pytest.approx(7, abs=1)


def test_particles_follow_their_emitter() -> None:
    scene = Scene()
    particles = scene.start_particles()
    keys = [
        vistalod.ParticleKey(0, color=(1, 0, 0, 1)),
        vistalod.ParticleKey(1, color=(1, 0, 0, 0)),
    ]
    emitter = particles.add(
        count=50, burst=True, lifetime=9, keys=keys, texture=np.full((2, 4, 4), 9)
    )
    matrix = np.eye(4)
    matrix[0, 3] = 5
    emitter.set_matrix(matrix)
    emitter.follow(scene.lod.add_group((0, 0, -9), 1))
    emitter.set_speed(0)
    emitter.set_gravity((0, -2, 0))
    emitter.set_time_scale(1)
    for tick in range(11):
        scene.update(tick / 10)
        (draw,) = particles.update().draws
    assert draw.texture and draw.texture.pixels.shape == (2, 4, 4) and draw.emitter == emitter
    np.testing.assert_allclose(draw.particles[:, :3] + draw.origin, [(5, -1, -9)] * 50, atol=0.3)
    assert (draw.particles[:, vistalod.ParticleField.GREEN] == 0).all()
    particles.emitter(draw.emitter).enable(False)
    assert not emitter.state.finished and "vista_corner" in vistalod.particle_glsl()
    emitter.remove()
    with pytest.raises(vistalod.StaleError):
        _ = draw.floats


def test_the_log_and_the_lines(scene: Scene, caplog: pytest.LogCaptureFixture) -> None:
    scene.log("the bridge is out", "warning", "quests")
    assert caplog.record_tuples == [("vistalod", logging.WARNING, "quests: the bridge is out")]
    scene.lod.set_debug(True)
    assert scene.overlay_text().endswith("the bridge is out\n")
    with scene.create_lines() as lines:
        lines.add((1, 2, 3), (4, 5, 6), 0xFF000080)
        vertices = scene.line_vertices((1, 2, 3))
        assert vertices["position"].tolist() == [[0, 0, 0], [3, 3, 3]]
        assert vertices["color"][1].tolist() == [255, 0, 0, 128]
        lines.clear()
        lines.add_frustum(0, 10, vistalod.level_color(1))
        lines.add_tiles()
        assert len(scene.line_vertices()) > 24
    assert len(scene.line_vertices()) == 0


def test_zones_hold_the_scenes(scene: Scene, tmp_path: Path) -> None:
    with vistalod.Profiler() as profiler:
        scene.set_profiler(profiler)
        with profiler.zone(f"frame {1}"):
            scene.update()
        with profiler.zone("unseen", batch="ai"):
            profiler.add("gpu", 0, profiler.now())
        zones = pandas.DataFrame(profiler.zones()).set_index("name")
        assert zones.start["frame 1"] <= zones.start["update"] <= zones.end["frame 1"]
        assert "gpu" in zones.index and "unseen" not in zones.index
        profiler.save(tmp_path / "profile.json")
        assert "frame 1" in (tmp_path / "profile.json").read_text()
    del profiler
    scene.update()


def test_a_world_without_a_place_refuses_arrays_of_places(scene: Scene) -> None:
    for convert in (scene.from_lonlat, scene.to_lonlat):
        with pytest.raises(vistalod.ArgumentError, match="not georeferenced"):
            convert(np.eye(3))


@pytest.mark.parametrize("in_memory", [False, True])
def test_a_trace_comes_as_tables(hamlet: Path, tmp_path: Path, in_memory: bool) -> None:
    path, file = tmp_path / "run.trace", io.BytesIO()
    with Scene.open(hamlet, synchronous=True) as scene, scene.trace(file if in_memory else path):
        for tick in range(30):
            scene.set_view(position=(tick, 103, 0))
            scene.update(tick / 2)
        assert scene.is_tracing
        stats = scene.stats
    if in_memory:
        path.write_bytes(file.getvalue())
    frames = pandas.DataFrame(vistalod.trace_frames(path))
    assert list(frames.x) == list(range(30)) == list(frames.time * 2)
    assert frames.x.dtype == np.float64 and frames.bytes.dtype == np.int64
    assert frames.bytes.iloc[-1] == stats.bytes and frames.wanted_bytes.max() > 0
    loads = pandas.DataFrame(vistalod.trace_loads(path))
    assert loads.delivered.notna().sum() >= stats.loads > 9 and loads.ended.isna().all()
    assert set(loads.hash) <= set(vistalod.Reader(hamlet).hashes())


def test_tiles_come_as_a_table_and_a_snapshot_as_a_picture(hamlet: Path) -> None:
    tiles = pandas.DataFrame(vistalod.tiles(hamlet))
    assert tiles[tiles.layer == "objects"].query("kind == 'instances'")["count"].sum() == 3
    assert set(vistalod.tiles(hamlet, layer="terrain", level=0, area=(1, 1, 9, 9))["x"]) == {0}
    with pytest.raises(vistalod.Error, match='no layer "roads"'):
        vistalod.tiles(hamlet, layer="roads")
    with pytest.raises(OSError, match="no.vista: No such file"):
        vistalod.tiles(hamlet.parent / "no.vista")

    eye = pandas.Series([-9, 130, 0])
    picture = vistalod.snapshot(hamlet, eye=eye, look=(0, 100, -40), width=64, height=48)
    png = picture._repr_png_()
    assert png[1:4] == b"PNG" and (png[19], png[23]) == (64, 48) and picture.eye == (-9, 130, 0)
    config = {"categories.structures.drawDistance": 1, "fov": 60}
    bare = vistalod.snapshot(
        hamlet, eye=picture.eye, look=picture.look, width=64, height=48, config=config
    )
    assert 0 < bare.triangles < picture.triangles
