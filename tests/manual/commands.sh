#!/usr/bin/env bash
# Runs each `vistalod` command of the manual, on generated stand-ins for the files that it names.
# shellcheck source=tests/manual/pages.sh
source "$(dirname "$0")/pages.sh"
PATH=$build/bin:$PATH

# Of these pages and commands only the options are checked: they need data from elsewhere, or a
# part that was not built, or serve until they are stopped.
not_run='^performance\.md|vistalod view|https://'
[ -d "$build/share/vistalod/viewer" ] || not_run+='|--viewer'
[ -e "$build/bin/vistalod-play" ] || not_run+='|vistalod edits' # the player makes its save

make_stand_ins() {
    "$root/tests/support/hamlet.sh" .
    vistalod bake world.json -o world.vista
    vistalod fly world.vista --sync --fps 10 --trace run.trace
    cp world.vista alps.vista
    vistalod-test-scene -o scene
    cp "$root"/tests/compat/0.1/tiles.cache .
    vistalod lod fir.obj -o tree.glb --levels 1
    cp tree.glb oak.glb
    cp tree.glb level.glb
    cp tree.glb grass.glb
    vistalod snapshot world.vista -o texture.png --width 16 --height 16
    for name in {meadow,heath,rock,sand,paving}-{albedo,normal}; do cp texture.png "$name.png"; done
    cp heights.pgm heights.tif # GDAL goes by the content
    head -c $((2 * 1201 * 1201)) /dev/zero | tr '\0' '\1' >N43E007.hgt
    cp N43E007.hgt N46E007.hgt
    cp N43E007.hgt N46E008.hgt
    cat >monaco_buildings.geojson <<'END'
{"type": "FeatureCollection", "features": [{"type": "Feature",
  "properties": {"osm_id": 393481, "building": "yes"}, "geometry": {"type": "Polygon", "coordinates":
  [[[7.42, 43.73], [7.4202, 43.73], [7.4202, 43.7302], [7.42, 43.7302], [7.42, 43.73]]]}}]}
END
    cat >etopo.tif <<'END'
<VRTDataset rasterXSize="2" rasterYSize="2"><SRS>EPSG:4326</SRS>
  <GeoTransform>6, 0.5, 0, 47, 0, -0.5</GeoTransform><VRTRasterBand dataType="Int16" band="1"/>
</VRTDataset>
END
    mkdir -p Scenery/Objects/e010n40/e010n42
    echo 'OBJECT_SHARED ../fir.obj 10.27 42.78 0 0' >Scenery/Objects/e010n40/e010n42/3121457.stg
    block "$root/docs/planet.md" json 1 >globe.json
    block "$root/docs/baking.md" json 1 >monaco.json
    block "$root/docs/configuration.md" json 1 >game.json
    vistalod bake monaco.json -o monaco.vista
}

try() {
    local page=$1 command=$2
    if [[ $command == 'vistalod play'* ]]; then
        [ -e "$build/bin/vistalod-play" ] || return 0
        [[ $command == *--offscreen* ]] || command+=' --offscreen --frames 2'
    fi
    [[ ! "$page $command" =~ $not_run ]] || command+=' --help'
    quietly bash -c "$command"
    echo "$page: $command"
}

mkdir stand-ins
(cd stand-ins && make_stand_ins) >log 2>&1
for page in "${pages[@]}"; do
    cp -r stand-ins page
    sed -nE -e ':join; /\\$/{N; s/\\\n//; b join}' -e 's/ +#.*//; s/^(    )?(vistalod [a-z])/\2/p' \
        "$page" >commands
    while IFS= read -r -u 3 command; do
        (cd page && try "$(basename "$page")" "$command")
    done 3<commands
    rm -r page
done | tee tried
[ "$(wc -l <tried)" -gt 30 ] || fail "too few commands were found"

block "$root/docs/lod.md" json 1 >scenario.json
diff <(block "$root/docs/lod.md" json 2) <(vistalod decide scenario.json)
[ -e "$build/bin/vistalod-play" ] || exit 77
