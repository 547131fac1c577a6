#!/usr/bin/env bash
# run.sh [PATTERN]: runs the add-on's tests whose names match. scripts/godot --test builds first.
# shellcheck disable=SC2317 # each test_NAME is called by its name
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"
# shellcheck source=bindings/godot/engine.sh
source "$root/bindings/godot/engine.sh"
PATH=$root/build/bin:$PATH pattern=${1:-.} tests=$root/tests/godot project=$root/build/godot/tests status=0
quiet=(--no-header --audio-driver Dummy --fixed-fps 60)

# Godot reports leaks and bad shaders without failing, so any complaint fails the test. Two come of
# the machine: Xvfb has no V-Sync, and Jolt dislikes steps that follow with no pause.
passes() {
    in_godot timeout -s KILL 240 "$@" >log 2>&1 && grep -qx passed log &&
        ! grep -vE 'V-Sync|maximum number of jobs' log | grep -qE 'ERROR|WARNING' && return
    grep -vE '^ *[0-9]+: ' log | head -40
    return 1
}

headless() {
    passes godot --headless "${quiet[@]}" -s "$@"
}

# in_window RENDERER SIZE SCRIPT
in_window() {
    passes xvfb-run -a godot --rendering-method "$1" --resolution "$2" "${quiet[@]}" -s "$3"
}

# configure SECTION/KEY=VALUE...: these lie over the project's settings, for one test.
configure() {
    printf '%s\n' "$@" | sed -E 's|^([a-z_]+)/|[\1]\n|' >override.cfg
}

with_island() {
    [ -e island.vista ] || "$root/bindings/godot/demo/make.sh" "$project" >>bake.log
    echo config_version=5 >project.godot
}

test_world() {
    headless world.gd && vistalod inspect run.trace -o run.html >/dev/null
}

test_jolt() {
    configure 'physics/3d/physics_engine="Jolt Physics"'
    headless world.gd
}

test_bodies() {
    headless bodies.gd || return
    configure 'physics/3d/physics_engine="Jolt Physics"' physics/3d/run_on_separate_thread=true
    headless bodies.gd
}

test_scenarios() {
    local scenario
    cp -R "${VISTALOD_TEST_DATA:-$root/../shared}/lod-cases" . 2>/dev/null || { echo "Skipped: there are none." && return; }
    for scenario in lod-cases/*.json; do headless lod.gd -- "$scenario" || return; done
}

test_demo() {
    with_island
    configure 'physics/3d/physics_engine="Jolt Physics"'
    headless demo.gd
}

test_run_across() {
    with_island
    headless run_across.gd
}

test_drawing() {
    in_window gl_compatibility 160x120 drawing.gd
}

draws_test_scene() {
    in_window "$1" 480x360 picture.gd && mv picture.png "scene/$1.png" &&
        vistalod-test-scene "scene/$1.png" scene/ours.png
}

test_compatibility() { draws_test_scene gl_compatibility; }
test_mobile() { draws_test_scene mobile; }
test_forward_plus() { draws_test_scene forward_plus; }

test_editor() {
    mkdir -p addons/trial
    cp in_editor.gd addons/trial
    printf '%s\n' '[plugin]' {name,description,author,version}'=""' 'script="in_editor.gd"' >addons/trial/plugin.cfg
    printf '%s\n' '[editor_plugins]' 'enabled=PackedStringArray("res://addons/trial/plugin.cfg")' >>project.godot
    passes godot --headless --no-header --editor
}

test_export() {
    [ -e game.save ] || headless world.gd || return
    rm -rf ../game
    mkdir -p ../game
    echo config_version=5 >project.godot
    printf '%s\n' '[application]' 'run/main_scene="res://exported.tscn"' >>project.godot
    cp "$tests"/{exported.tscn,export_presets.cfg} .
    sed -i "s|TEMPLATE|$(in_godot sh -c 'command -v godot-template-release')|" export_presets.cfg
    in_godot godot --headless --export-release Linux ../game/game >log 2>&1 || { cat log && return 1; }
    (cd ../game && passes ./game --headless)
}

# There is no Godot for Windows here, so this sees only that the library could be loaded.
test_windows() {
    local library=addons/vistalod/bin/vistalod_godot.dll
    [ -e "$library" ] || { echo "Skipped: it was not built." && return; }
    x86_64-w64-mingw32-objdump -p "$library" >log
    grep -q '] vistalod_godot_init$' log && ! grep 'DLL Name' log | grep -viE 'kernel32|msvcrt'
}

# Godot's own analyser is the linter and the type checker. Tests and benchmarks need no strict types.
test_lint() {
    local warnings=(untyped_declaration unused_{variable,parameter,signal,local_constant,private_class_variable}
        shadowed_{variable,variable_base_class,global_identifier} unreachable_code standalone_expression
        integer_division narrowing_conversion incompatible_ternary redundant_await confusable_identifier)
    local types=(unsafe_{method_access,property_access,call_argument})
    ! grep -E '\]\([^h]' addons/vistalod/README.md || return # a link that leads nowhere
    mkdir -p bench demo
    cp "$root"/bench/godot/*.gd bench
    cp "$root"/bindings/godot/demo/*.gd demo
    configure 'debug/gdscript/warnings/directory_rules={}' "$(printf 'debug/gdscript/warnings/%s=2\n' "${warnings[@]}")"
    headless lint.gd -- ./*.gd bench/*.gd || return
    printf 'gdscript/warnings/%s=2\n' "${types[@]}" >>override.cfg
    headless lint.gd -- addons/vistalod/*.gd demo/*.gd
}

rm -rf "$project"
make_project "$project"
cd "$project"
cp "$tests"/*.gd .
"$tests/make_worlds.sh" >bake.log

for name in world jolt bodies leaks url lod scenarios drawing compatibility mobile forward_plus editor export demo \
    run_across windows lint; do
    [[ $name =~ $pattern ]] || continue
    rm -f override.cfg
    SECONDS=0
    if declare -F "test_$name" >/dev/null; then command=("test_$name"); else command=(headless "$name.gd"); fi
    if "${command[@]}"; then echo "== $name passed in $SECONDS s"; else echo "== $name FAILED" && status=1; fi
done
exit $status
