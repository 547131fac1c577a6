#!/usr/bin/env bash
# run.sh [PATTERN]: runs the add-on's tests whose names match. scripts/godot --test builds first.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"
# shellcheck source=bindings/godot/engine.sh
source "$root/bindings/godot/engine.sh"
PATH=$root/build/bin:$PATH pattern=${1:-.} project=$root/build/godot/tests status=0

rm -rf "$project"
mkdir -p "$project/.godot"
cd "$project"
cp -R ../addons "$root"/tests/godot/*.gd .
cp -R "${VISTALOD_TEST_DATA:-$root/../shared}/lod-cases" . 2>/dev/null || echo "There are no LOD scenarios to run."
echo config_version=5 >project.godot
echo res://addons/vistalod/vistalod.gdextension >.godot/extension_list.cfg
"$root/tests/support/hamlet.sh" hamlet
{
    vistalod bake hamlet/world.json -o hamlet.vista
    vistalod-test-scene -o scene
    vistalod snapshot scene/scene.vista -o ours.png --eye=0,26,32 --look=0,10,0 --fov 60 --width 480 --height 360
} >bake.log

# Godot reports leaks and bad shaders without failing, so any complaint fails the test.
passes() {
    in_godot timeout -s KILL 180 "$@" 2>&1 | tee log &&
        grep -qx passed log && ! grep -v V-Sync log | grep -qE 'ERROR|WARNING'
}

run_test() {
    local scenario quiet=(--no-header --audio-driver Dummy --fixed-fps 60)
    case $1 in
    gl_compatibility | mobile | forward_plus)
        passes xvfb-run -a godot --rendering-method "$1" --resolution 480x360 "${quiet[@]}" -s picture.gd &&
            mv picture.png "$1.png" && vistalod-test-scene "$1.png" ours.png
        ;;
    scenarios)
        for scenario in lod-cases/*.json; do
            [ ! -e "$scenario" ] || passes godot --headless "${quiet[@]}" -s lod.gd -- "$scenario" || return
        done
        ;;
    *) passes godot --headless "${quiet[@]}" -s "$1.gd" ;;
    esac
}

for name in world lod scenarios gl_compatibility mobile forward_plus; do
    [[ $name =~ $pattern ]] || continue
    if run_test $name; then echo "== $name passed"; else echo "== $name FAILED" && status=1; fi
done
exit $status
