import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest

import vistalod

ROOT = Path(__file__).parents[2]
SHARED = Path(os.environ.get("VISTALOD_TEST_DATA", ROOT.parent / "shared"))


@pytest.fixture(scope="session")
def hamlet(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The hut with the id 7 stands at x = 0 and z = -40, on a flat that is 100 m high."""
    folder = tmp_path_factory.mktemp("hamlet")
    subprocess.run([ROOT / "tests/support/hamlet.sh", folder], check=True)
    return vistalod.bake(folder / "world.json", folder / "world.vista")


@pytest.fixture
def scene(hamlet: Path) -> Iterator[vistalod.Scene]:
    """All of the hamlet is in memory, and the view looks at the hut."""
    with vistalod.Scene.open(hamlet) as opened:
        opened.set_view(position=(0, 103, 0), fov=40)
        opened.lease((0, 0, 0), 2000).wait()
        opened.settle()
        yield opened
