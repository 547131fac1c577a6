#!/usr/bin/env bash
# run.sh RENDERER SCRIPT ARGUMENT...: runs one of these scripts in Godot, with the add-on, on a
# driver that rasterizes nothing. The script writes build/bench-data/peer.json.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"
# shellcheck source=bindings/godot/engine.sh
source "$root/bindings/godot/engine.sh"

project=$root/build/bench-data/godot
make_project "$project"
cp "$root"/bench/godot/*.gd "$project"
# Mesa's driver that ignores every command cannot run Vulkan, so there vertices are still worked out.
if [ "$1" = gl_compatibility ]; then driver=GALLIUM_NOOP=1; else driver=LP_NO_RAST=1; fi
in_godot env $driver xvfb-run -a -s '-screen 0 1920x1080x24' godot --path "$project" \
    --rendering-method "$1" --resolution 64x64 --no-header --audio-driver Dummy --fixed-fps 60 \
    --disable-vsync -s "$2" -- "${@:3}"
