#!/usr/bin/env bash
# release.sh DESCRIPTION WORLD PROGRAM: with the last release, bakes DESCRIPTION into WORLD and builds
# the server as PROGRAM. The release is taken from the repository's history, and is built once.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
release=8e70f50 # 0.1
home=$root/build/last-release

if [ ! -e "$home/build/bin/vistalod-bake" ]; then
    mkdir -p "$home"
    git -C "$root" archive "$release" | tar -x -C "$home"
    (cd "$home" && cmake --preset release -DVISTALOD_TESTS=OFF -DVISTALOD_SHARED=OFF && cmake --build build)
fi
"$home/build/bin/vistalod" bake "$1" -o "$2"
read -ra libraries < <(pkg-config --libs sqlite3 libzstd libcjson libxxhash stb libcurl)
cc -O2 -DLEASES_ONLY -I "$home/include" "$root/bench/server/main.c" -o "$3" \
    "$home/build/store/libvistalod.a" "$home/build/src/libvistalod_core.a" \
    "${libraries[@]}" -lmeshoptimizer -lpthread -lm
