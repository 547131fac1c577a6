#!/usr/bin/env bash
# check.sh BUILD: has Clang, acting as MSVC, read the runtime as strict C11 with none of GCC's
# extensions. BUILD is a self-contained build, for its dependencies' headers.
set -euo pipefail
build=$(realpath "$1")
cd "$(dirname "$0")/../.."

headers=(-nostdlibinc -isystem /usr/x86_64-w64-mingw32/include -include tests/msvc/prelude.h -I. -Iinclude)
while read -r _ folder; do
    headers+=(-isystem "$folder")
done < <(ninja -C "$build" -t commands vistalod_store | grep 'store/load/open\.c' |
    grep -oE -- '-isystem [^ ]+' | sed -E "s|^-isystem ([^/])|-isystem $build/\1|")

find src store -name '*.c' ! -name '*_posix.c' ! -path 'store/offline/*' -print0 |
    xargs -0 -n 50 -P "$(nproc)" clang --target=x86_64-pc-windows-msvc -fgnuc-version=12 -fsyntax-only \
        -std=c11 -pedantic-errors -Werror -Wgnu -Wvla -Wlanguage-extension-token "${headers[@]}"
