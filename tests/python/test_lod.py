import json
import re
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import vistalod
from conftest import SHARED
from vistalod import Group, Rule, Scene


def add_model(scene: Scene, name: str, model: dict[str, Any]) -> None:
    rule = {re.sub("[A-Z]", r"_\g<0>", k).lower(): v for k, v in model.get("rule", {}).items()}
    scene.lod.add_model(
        name,
        [level.get("ratio", 1) for level in model["levels"]],
        [level.get("error", 0) for level in model["levels"]],
        impostor=model.get("impostor", False),
        casts_shadows=model.get("castShadows", True),
        rule=Rule(**rule),
    )


def answers(scene: Scene, groups: dict[str, Group]) -> dict[str, Any]:
    states = {name: group.state for name, group in groups.items()}
    decided = {
        name: {
            "category": state.category,
            "distance": pytest.approx(state.distance, rel=1e-3),
            "level": state.level,
            "visible": state.visible,
            "shadows": state.shadows,
            "impostor": state.impostor,
            "updateEvery": state.update_every,
            "reason": vistalod.reason_name(state.reason),
        }
        for name, state in states.items()
        if state.reason != vistalod.Reason.UNDECIDED
    }
    return {"scale": pytest.approx(scene.lod.budget.scale), "states": decided}


def take_step(scene: Scene, groups: dict[str, Group], step: str, value: Any) -> None:
    match step:
        case "addGroup":
            name, levels = str(value.pop("id")), value.pop("levels", None)
            groups[name] = scene.lod.add_group(name=name, level_count=levels, **value)
        case "moveGroup":
            groups[str(value["id"])].move(value["position"])
        case "removeGroup":
            groups.pop(str(value)).remove()
        case "force":
            groups[str(value["id"])].force(value["level"])
        case "refresh":
            scene.lod.refresh()
        case _:
            getattr(scene.lod, re.sub("[A-Z]", r"_\g<0>", step).lower())(value)


@pytest.mark.parametrize("path", sorted(SHARED.glob("lod-cases/*.json")), ids=lambda p: p.name)
@pytest.mark.filterwarnings("ignore::vistalod.ConfigWarning")
def test_a_scenario_gets_its_answers(path: Path) -> None:
    scenario = json.loads(path.read_text())
    expected = path.with_suffix(".expected.jsonl").read_text().splitlines()
    groups: dict[str, Group] = {}
    with Scene(config=scenario.get("config"), mods=scenario.get("mods")) as scene:
        for name, model in scenario.get("models", {}).items():
            add_model(scene, name, model)
        for ((step, value),) in map(dict.items, scenario["steps"]):
            if step == "update":
                scene.update(0)
                assert answers(scene, groups) == json.loads(expected.pop(0))
            else:
                take_step(scene, groups, step, value)
    assert not expected


def test_arrays_of_groups_agree_with_single_ones() -> None:
    lod = (scene := Scene()).lod
    positions = np.geomspace((3, 1, 1), (3000, 1, 1), 50)
    ids = lod.add_groups(
        positions, np.full(50, 2), numbers=range(50), category="props", level_count=4
    )
    lod.move_groups(ids[::2], positions[::2] * 1.5)
    scene.update(0)
    states = lod.read_groups(ids)
    groups = [lod.group(each) for each in ids]
    assert {-1, 0, 1, 2} <= set(states.levels)
    assert [-1 if g.level is None else g.level for g in groups] == list(states.levels)
    assert [g.visible for g in groups] == list(states.levels >= 0)
    assert [g.casts_shadow for g in groups] == list(states.shadows)
    assert [g.should_update for g in groups] == list(states.should_update)
    assert [g.update_every for g in groups] == list(states.update_every)
    assert [g for g in groups if g.visible] == list(lod.events.shown)
    assert lod.find_group(7) == ids[7] and lod.find_group(50) is None
    assert lod.stats.objects == 50

    with pytest.raises(vistalod.ArgumentError, match="positions: it has 49 elements"):
        lod.move_groups(ids, positions[1:])
    with pytest.raises(vistalod.ArgumentError, match=r"positions: .* \(n, 3\), not \(3, 50\)"):
        lod.move_groups(ids, positions.T)
    with pytest.raises(TypeError, match="groups: expected integers"):
        lod.move_groups(ids.astype(float), positions)
    lod.remove_groups(groups[:10])
    with pytest.raises(vistalod.NotFoundError):
        lod.read_groups(ids)


def test_a_group_says_why() -> None:
    lod = (scene := Scene()).lod
    lod.add_model("oak", (1, 0.5, 0.2), triangles=100, rule=Rule(distances=(10, 50)))
    oak = lod.add_group(
        (30, 0, 0), 4, name="first", model="oak", category="props", tags="old", user=5
    )
    oak.pose(scale=(2, 2, 2))
    lod.set_points_of_interest([(30, 0, 0)])
    lod.set_debug(True)
    scene.update(0)
    assert lod.find_group("first") == oak and oak.state.user == 5
    assert oak.explain().radius == 8 and "props" in str(oak.explain())
    assert lod.variable("lod.objects") == 1 and "1" in lod.stats_text("fr")
    lod.set_tier("reserve")
    lod.refresh()
    scene.update(1)
    assert oak.level == vistalod.tier_level(vistalod.Tier.RESERVE, 3) == 2
    assert lod.evaluate("props", 1e6, 1).visible is False
    assert vistalod.plan_view(attested=True, has_rights=False)[0] == vistalod.ViewPlan.REFUSED
    with pytest.raises(vistalod.DuplicateError):
        lod.add_group((0, 0, 0), 1, name="first")
    with pytest.raises(vistalod.ArgumentError, match="tier: 'cheap' is not one of 'full', 'eco'"):
        lod.set_tier("cheap")
    with pytest.raises(TypeError, match="unexpected keyword argument 'tag_count'"):
        lod.add_group((0, 0, 0), 1, tag_count=99)  # type: ignore[call-arg]


def test_configuration_comes_in_layers(tmp_path: Path) -> None:
    (tmp_path / "low.json").write_text('{"profile": "low", "fov": 50}')
    levels = [{"ratio": 1, "error": 0}, {"ratio": 0.5, "error": 0.25}]
    own = {"categories": {"props": {"distances": np.array([5, 9])}}, "passports.oak.levels": levels}
    scene = Scene(config=[tmp_path / "low.json", "fov=70", own])
    assert scene.lod.profile == "low" and scene.get("fov") == 70
    assert scene.lod.rule("props").distances == (5, 9)
    assert scene.config["passports"]["oak"]["levels"] == levels
    for key, value in {"debug": True, "match.props": ["crate"], "metric": "distance"}.items():
        scene.set(key, value)
        assert scene.get(key) == value
    with pytest.raises(vistalod.Error, match='did you mean "fov"'):
        scene.set("fvo", 1)
    with pytest.warns(vistalod.ConfigWarning, match="paging"):
        scene.configure(None, mods={"paging.maxBytes": 64e6})
    assert scene.lod.profile != "low"


def test_the_planner_buys_what_fits() -> None:
    with vistalod.Planner() as planner:
        shadows, water = planner.add_setting([1, 4], [1, 9]), planner.add_setting([1, 4], [1, 2])
        planner.solve(5)
        assert (shadows.choice, water.choice) == (1, 0)
        water.change([1, 4], [1, 20])
        planner.solve(5)
        assert (shadows.choice, water.choice) == (0, 1)
        water.remove()
        with pytest.raises(vistalod.LimitError):
            planner.solve(0.5)
    with pytest.raises(vistalod.StaleError, match="planner"):
        shadows.remove()
