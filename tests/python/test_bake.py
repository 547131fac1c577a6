import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas
import pytest

import vistalod
from vistalod import Scene

ROWS, COLUMNS = np.mgrid[:65, :129]
SLOPE = 0.5 * COLUMNS + 0.25 * ROWS

pytestmark = pytest.mark.filterwarnings("ignore:.*taken to be 10 m apart")


@pytest.fixture(autouse=True)
def in_a_folder_with_a_model(hamlet: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "hut.obj").write_bytes((hamlet.parent / "hut.obj").read_bytes())
    monkeypatch.chdir(tmp_path)


def load(description: dict[str, Any]) -> Scene:
    scene = Scene.open(vistalod.bake(description, "world.vista"))
    scene.lease((0, 0, 0), 1e4).wait()
    return scene


@pytest.mark.parametrize("dtype", ["f8", "f4", ">f4", "i2", "i8"])
def test_heights_are_metres_with_north_on_top(dtype: str) -> None:
    heights = np.asfortranarray((4 * SLOPE).astype(dtype))
    scene = load({"terrain": {"source": heights, "spacing": np.array([10, 10]), "maxError": 0.1}})
    corners = scene.ground_at([(-640, -320), (640, -320), (-640, 320)])
    np.testing.assert_allclose(corners, [0, 256, 64], atol=0.1)


def test_small_heights_are_not_taken_for_shades() -> None:
    assert load({"terrain": SLOPE / 100}).world.bounds.max[1] < 2


def test_masks_voids_and_images_are_arrays() -> None:
    heights = np.ma.masked_equal(np.where((ROWS == 32) & (COLUMNS == 64), 5000, SLOPE), 5000)
    photo = np.zeros((16, 16, 3), np.uint8) + np.array([200, 40, 10], np.uint8)
    scene = load(
        {
            "terrain": {"source": heights, "holes": COLUMNS > 120, "imagery": photo},
            "models": {"hut": {"source": Path("hut.obj")}},
            "scatter": [{"model": "hut", "perHectare": 5, "mask": (ROWS < 20).astype(float)}],
        }
    )
    assert scene.ground_at(0, 0).height == pytest.approx(40, abs=1) and not scene.ground_at(620, 0)
    places = scene.instances_within((0, 0, 0), 1e4)["position"]
    assert len(places) > 50 and places[:, 2].max() < -110
    texture = next(node.texture for node in scene.nodes() if node.texture)
    np.testing.assert_allclose(texture.pixels[0, 0, :3], [200, 40, 10], atol=4)


@pytest.mark.parametrize("dtype", ["u1", "u2"])
def test_masking_shades_does_not_change_their_scale(dtype: str) -> None:
    shades = np.where((ROWS == 32) & (COLUMNS == 64), 250, SLOPE).astype(dtype)
    shades[32, 84] = 200
    source = vistalod.Raster(np.ma.masked_equal(shades, 250), no_data=200)
    scene = load({"terrain": {"source": source, "heightRange": [0, np.iinfo(dtype).max]}})
    np.testing.assert_allclose(scene.ground_at([0, 200, 400], 0), [40, 50, 60], atol=1.5)


def huts_of(rows: Any, **keys: Any) -> dict[str, Any]:
    return {
        "terrain": SLOPE,
        "models": {"hut": {"source": "hut.obj"}},
        "instances": {"source": rows, "model": "hut", **keys},
    }


def test_kept_columns_keep_their_types() -> None:
    kept = {"age": 2**60 + 1, "width": 0.1, "old": False, "code": "007", "note": 'a,\n"b'}
    frame = pandas.DataFrame(kept | {"id": [1, 2], "x": [1.25, 9], "z": 0})
    frame.loc[1, "width"] = np.nan
    scene = load(huts_of(frame, keep=frame.columns[:5], exactIds=True))
    first = vistalod.read_properties("world.vista", 1)
    assert first == kept and first["old"] is False
    assert "width" not in vistalod.read_properties("world.vista", 2)
    assert (hut := scene.find_instance(1)) and hut.position[0] == pytest.approx(1.25, abs=0.1)


@pytest.mark.parametrize(
    "rows",
    [
        pandas.DataFrame({"id": [7], "x": 30, "z": 0}).set_index("id"),
        pandas.DataFrame({"id": [7.0], "x": 30, "z": 0}),
        [{"id": 7, "x": 30, "z": 0}],
    ],
)
def test_an_id_is_the_same_in_an_index_a_float_or_a_dict(rows: Any) -> None:
    assert load(huts_of(rows)).find_instance(vistalod.id_in_set("instances", 7))


def test_nested_lists_do_for_arrays() -> None:
    scene = load(huts_of([(20, 0), (40, 0)]) | {"terrain": {"source": SLOPE.tolist()}})
    places = scene.instances_within((0, 0, 0), 999)["position"]
    np.testing.assert_allclose(sorted(places[:, 1]), [41, 42], atol=0.2)


def test_lists_are_frames_columns_or_rows() -> None:
    ids = pandas.array([2**62 + 1, 5], "UInt64")
    frame = pandas.DataFrame(
        {"id": ids, "x": [1.234, 9], "z": 0, "y": [None, 90], "owner": ["Zoë, Ada", None]}
    )
    lists = [
        {"source": frame, "model": "hut", "keep": "owner", "exactIds": True},
        {"source": {"x": [50], "z": [60], "id": ["well"]}, "model": "hut", "name": "wells"},
        {"source": np.array([[-70, 80.5]]), "model": "hut"},
    ]
    footprints = pandas.DataFrame(
        {"geometry": ["POLYGON((200 0,220 0,220 20,200 20,200 0))"], "height": [30]}
    )
    scene = load(
        {
            "terrain": SLOPE,
            "models": {"hut": {"source": "hut.obj"}},
            "instances": lists,
            "buildings": {"source": footprints, "crs": "local"},
        }
    )
    found = {each["id"]: each["position"] for each in scene.instances_within((0, 0, 0), 999)}
    np.testing.assert_allclose(found[2**62 + 1], (1.234, 40, 0), atol=0.2)
    assert found[5][1] == pytest.approx(90, abs=0.1) and len(found) == 4
    assert found[vistalod.id_in_set("wells", "well")][2] == pytest.approx(60, abs=0.1)
    assert vistalod.read_properties("world.vista", 2**62 + 1) == {"owner": "Zoë, Ada"}
    assert scene.ray_cast((210, 200, -10), (0, -1, 0)).kind == vistalod.HitKind.MESH


def test_an_emitter_takes_its_places_and_its_texture_as_arrays() -> None:
    puff = np.arange(128, dtype=np.uint8).reshape(4, 8, 4) + np.uint8(100)
    smoke = {"name": "smoke", "source": np.array([[1.234, -20]]), "texture": puff}
    scene = Scene.open(vistalod.bake({"terrain": SLOPE, "emitters": [smoke]}, "world.vista"))
    particles = scene.start_particles()
    scene.set_view(position=(0, 42, 0))
    for tick in range(20):
        scene.wait()
        scene.update(tick)
        frame = particles.update()
    (draw,) = frame.draws
    assert draw.texture and (draw.texture.pixels == puff).all()
    assert draw.origin[0] == pytest.approx(1.234, abs=0.1)


def test_a_raster_has_a_place() -> None:
    bounds = (7 - 0.0005, 46 - 0.0005, 7.128 + 0.0005, 46.064 + 0.0005)
    scene = load({"terrain": {"source": vistalod.Raster(SLOPE, bounds, crs=4326), "maxError": 0.1}})
    places = np.array([(7.1, 46.06, 0), (7.02, 46.004, 0), (-170, -40, 0)])
    positions = scene.from_lonlat(places)
    np.testing.assert_allclose(scene.ground_at(positions[:2, ::2]), [51, 25], atol=0.2)
    np.testing.assert_allclose(scene.to_lonlat(positions[:2]), places[:2], atol=1e-7)
    np.testing.assert_allclose(scene.to_lonlat(scene.from_lonlat(places[0])), places[0], atol=1e-7)
    np.testing.assert_array_equal(scene.from_lonlat(places[:, :2]), positions)
    assert np.isnan(positions[2]).all() and scene.upright(positions[0]) == (0, 0, 0, 1)
    with pytest.raises(vistalod.ArgumentError, match="nowhere near"):
        scene.from_lonlat(places[2])
    assert scene.heights == vistalod.Heights.SEA
    assert scene.convert_height((7.1, 46.06, 100), "sea", "ellipsoid") == pytest.approx(151, abs=2)
    with pytest.raises(vistalod.ArgumentError, match="sea's level"):
        scene.convert_height(places[2], "sea", "ellipsoid")
    assert vistalod.bucket_area(vistalod.bucket_index(7.1, 46.06) or 0) == (7, 46, 7.25, 46.125)


def test_equal_arrays_give_equal_bytes_and_a_rebake_keeps_the_terrain() -> None:
    models = {"hut": {"source": "hut.obj"}}
    description = {
        "terrain": SLOPE,
        "models": models,
        "instances": {"source": np.eye(2), "model": "hut"},
    }
    stages: list[str] = []
    first = vistalod.bake(
        description, "world.vista", progress=lambda stage, _: stages.append(stage)
    ).read_bytes()
    assert "terrain" in stages
    stages.clear()
    again = vistalod.bake(
        description, "world.vista", progress=lambda stage, _: stages.append(stage)
    ).read_bytes()
    assert first == again and "terrain" not in stages


def test_faults_name_the_key(capsys: pytest.CaptureFixture[str]) -> None:
    with pytest.raises(vistalod.ArgumentError, match=r"terrain.source: .* not \(4, 4, 9\)"):
        vistalod.bake({"terrain": np.zeros((4, 4, 9))}, "world.vista")
    with pytest.raises(vistalod.ArgumentError, match=r"terrain.source: .* not \(8385,\)"):
        vistalod.bake({"terrain": {"source": SLOPE.ravel()}}, "world.vista")
    with pytest.raises(vistalod.ArgumentError, match="terrain.maxError: .* not nan"):
        vistalod.bake({"terrain": {"source": SLOPE, "maxError": np.nan}}, "world.vista")
    with pytest.raises(vistalod.Error, match='^terrain.*the nearest is "maxError"'):
        vistalod.bake({"terrain": {"source": SLOPE, "maxEror": 1}}, "world.vista")
    with pytest.raises(vistalod.Error, match="^terrain.source.vrt: every sample is a void"):
        vistalod.bake({"terrain": SLOPE * np.nan}, "world.vista")
    with pytest.warns(vistalod.BakeWarning, match="heightRange") as caught:
        vistalod.bake({"terrain": SLOPE.astype(np.uint8)}, "world.vista", progress=True)
    assert caught[0].filename == __file__ and "baking terrain: " in capsys.readouterr().err


def test_ctrl_c_stops_a_bake_and_leaves_the_old_world() -> None:
    before = vistalod.bake({"terrain": SLOPE}, "world.vista").read_bytes()
    rough = np.random.default_rng(1).normal(0, 9, (3000, 3000))
    with pytest.raises(KeyboardInterrupt):
        vistalod.bake(
            {"terrain": rough},
            "world.vista",
            progress=lambda *_: signal.raise_signal(signal.SIGINT),
        )
    assert Path("world.vista").read_bytes() == before
    assert sorted(os.listdir()) == ["hut.obj", "world.vista"]


def test_shards_merge_into_the_whole(hamlet: Path) -> None:
    read: list[str] = []
    description = hamlet.parent / "world.json"
    shards = [
        vistalod.bake(description, f"{k}.shard", shard=(k, 2), on_input=read.append) for k in (1, 2)
    ]
    assert vistalod.merge(shards, "world.vista").read_bytes() == hamlet.read_bytes()
    assert str(hamlet.parent / "heights.pgm") in read


def test_the_command_bakes(hamlet: Path) -> None:
    def run(*arguments: str | Path) -> tuple[int, str]:
        line = [sys.executable, "-m", "vistalod", *arguments]
        ran = subprocess.run(line, capture_output=True, text=True, check=False)
        return ran.returncode, ran.stderr

    assert run("bake", hamlet.parent / "world.json", "-o", "world.vista", "--afresh") == (0, "")
    assert Path("world.vista").read_bytes() == hamlet.read_bytes()
    assert run("verify", "world.vista")[0] == 0
    status, said = run("merge", "no.shard", "-o", "world.vista")
    assert status == 1 and said.startswith("vistalod: no.shard: ")
    assert "package lacks export" in run("export", "world.vista")[1]


def test_a_chain_gets_coarser() -> None:
    positions = np.stack([COLUMNS, 3 * np.sin(COLUMNS / 9) * np.cos(ROWS / 7), ROWS], -1).reshape(
        -1, 3
    )
    corner = (ROWS * 129 + COLUMNS)[:-1, :-1].reshape(-1, 1)
    chain = vistalod.Chain.build(
        positions, corner + [0, 129, 1, 1, 129, 130], attributes=np.zeros((len(positions), 2))
    )
    counts = [len(level.indices) for level in chain]
    assert counts[0] == 6 * len(corner) > 1.9 * counts[1] > 3.6 * counts[2] and chain[-1].error > 0
    np.testing.assert_allclose(
        chain[0].vertices["position"], positions[chain[0].vertices["source"]], atol=1e-5
    )
    assert vistalod.Chain(bytes(chain)).hash == chain.hash
    with pytest.raises(vistalod.ArgumentError):
        vistalod.Chain.build(positions[:9], [0, 1, 9])
