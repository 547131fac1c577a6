#!/usr/bin/env bash
# Makes the tests' worlds and models in the current folder.
set -euo pipefail

smoke() {
    echo "{\"kind\": \"$1\", \"places\": [{\"x\": $2, \"y\": 202, \"z\": 0}], \"count\": 50, \"speed\": 1, \"size\": 4,
           \"keys\": [{\"at\": 0, \"color\": [0, 1, 0], \"opacity\": 1}]}"
}

"$(dirname "$0")/../support/hamlet.sh" inputs
touch inputs/.gdignore
sed -i "s/\"perHectare\": 2,/\"perHectare\": 250,/
        s/\"credits\"/\"emitters\": [$(smoke cpu -300 | tr -d '\n'), $(smoke gpu 300 | tr -d '\n')], &/" inputs/world.json
vistalod bake inputs/world.json -o hamlet.vista
vistalod bundle hamlet.vista -o site
vistalod lod inputs/fir.obj -o fir.glb --category vegetation

# The same heights, at 45 degrees north.
printf '%s\n' 0.0005 0 0 -0.0005 6.992 45.008 >inputs/heights.wld
echo '{"grid": "geodetic", "terrain": {"source": "heights.pgm", "crs": "EPSG:4326"}}' >inputs/globe.json
vistalod bake inputs/globe.json -o globe.vista

vistalod-test-scene -o scene
vistalod snapshot scene/scene.vista -o scene/ours.png --eye=0,26,32 --look=0,10,0 --fov 60 --width 480 --height 360
touch scene/.gdignore site/.gdignore
