#!/usr/bin/env bash
# `scripts/python --bare` runs this as root on a bare Debian, with the wheel's folder as the test data.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

add() {
    quietly env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
}

quietly apt-get update
add python3-numpy python3-venv
python3 -m venv --system-site-packages venv
quietly venv/bin/pip install --no-index "$VISTALOD_TEST_DATA"/*.whl
cp "$root/tests/compat/0.1/world.vista" .

prints '^[1-9][0-9]* tiles, True, [1-9][0-9]* triangles$' venv/bin/python -c '
import vistalod
with vistalod.Scene.open("world.vista") as scene:
    scene.lease((0, 0, 0), 100).wait()
    exact = bool(scene.ground_at([(0, 0), (9, 9)]).exact.all() and scene.ground_at(0, 0))
assert len(vistalod.Chain.build([(0, 0, 0), (1, 0, 0), (0, 1, 0)], [0, 1, 2])) == 1
picture = vistalod.snapshot("world.vista", width=64, height=64)
print(len(vistalod.tiles("world.vista")["x"]), "tiles,", f"{exact},", picture.triangles, "triangles")'

bake='
import numpy, vistalod
world = vistalod.bake({"terrain": {"source": numpy.full((65, 65), 42.0), "spacing": 10}}, "flat.vista")
scene = vistalod.Scene.open(world)
scene.lease((0, 0, 0), 100).wait()
print(round(scene.ground_at(0, 0).height))'
refuses 'ImportError: baking needs .*libgdal' venv/bin/python -c "$bake"
add '^libgdal[0-9]+$'
prints '^42$' venv/bin/python -c "$bake"
echo "The wheel opened a world on a bare system, and with GDAL baked one."
