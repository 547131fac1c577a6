#!/usr/bin/env bash
# make.sh FOLDER: makes the demo's project there, with the add-on and the island. scripts/godot --demo
# builds what it needs first.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../../scripts/common.sh"
# shellcheck source=bindings/godot/engine.sh
source "$root/bindings/godot/engine.sh"
PATH=$root/build/bin:$PATH inputs=$root/build/godot/island

mkdir -p "$1" "$inputs"
cp "$(dirname "$0")"/*.{gd,tscn,godot} "$1"
make_project "$1"
vistalod-island "$inputs"
cp "$root/tools/island/world.json" "$inputs"
vistalod bake "$inputs/world.json" -o "$1/island.vista"

# The game starts at the island's viewpoint, which looks at a village.
read -r eye look < <(sed -n 's/^--\(eye\|look\)=//p' "$inputs/view.txt" | paste -sd ' ')
sed -i "s/^eye = .*/eye = Vector3($eye)/; s/^village = .*/village = Vector3($look)/" "$1/island.tscn"
