#!/usr/bin/env bash
# hamlet.sh FOLDER: writes the inputs of a small world, with world.json to bake them. Its ground is
# 1,280 m square, and the hut with the id 7 stands 40 m north of the middle, on a flat 100 m high.
set -euo pipefail
mkdir -p "$1"
cd "$1"

# grid SIDE EXPRESSION: a binary PGM of the expression's values, which are 1 to 127.
grid() {
    awk "BEGIN { printf \"P5 $1 $1 255\\n\"
                 for (z = 0; z < $1; z++) for (x = 0; x < $1; x++) printf \"%c\", int($2) }"
}
grid 33 '100 + ((x - 16) ^ 2 + (z - 16) ^ 2 > 40) * 12 * sin(x / 2) * cos(z / 3)' >heights.pgm
grid 32 '40 + x + z' >imagery.pgm

cat >hut.obj <<'END'
v -4 0 -4
v 4 0 -4
v -4 6 -4
v 4 6 -4
v -4 0 4
v 4 0 4
v -4 6 4
v 4 6 4
f 1 3 4 2
f 5 6 8 7
f 1 5 7 3
f 2 4 8 6
f 3 7 8 4
f 1 2 6 5
END

awk 'BEGIN { print "v 0 9 0"
             for (i = 0; i < 24; i++) printf "v %.3f 0 %.3f\n", 2 * sin(i * 0.2618), 2 * cos(i * 0.2618)
             for (i = 0; i < 24; i++) print "f 1", 2 + i, 2 + (i + 1) % 24 }' >fir.obj

printf '%s\n' id,x,z,owner 7,0,-40,Ada 8,60,-90,Bo 9,-300,200,Cy >huts.csv

cat >world.json <<'END'
{
  "terrain": {"source": "heights.pgm", "spacing": 40, "heightRange": [0, 255], "imagery": "imagery.pgm"},
  "bucketSize": 640,
  "models": {
    "hut": {"source": "hut.obj", "category": "structures"},
    "fir": {"source": "fir.obj", "category": "vegetation"}
  },
  "instances": {"source": "huts.csv", "model": "hut", "keep": ["owner"], "exactIds": true},
  "scatter": {"model": "fir", "perHectare": 2, "minHeight": 102, "seed": 1},
  "credits": ["Generated"],
  "config": {"profile": "medium"}
}
END
