#!/usr/bin/env bash
# Installs into an empty prefix, moves it, and uses all that it holds.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

prefix=$scratch/moved
quietly cmake --install "$build" --prefix "$scratch/first"
mv first "$prefix"
lib=$(dirname "$(find "$prefix" -name libvistalod.a)")
export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$lib/pkgconfig LD_LIBRARY_PATH=$lib
strict=(-Wall -Wextra -Wpedantic -Werror -I "$prefix/include")
drew='^draw [1-9][0-9]* tiles'

tools_work() {
    bake_hamlet vistalod
    prints '"holeFrames":\s*0' vistalod fly world.vista --sync --fps 5 --trace run.trace --json
    quietly vistalod inspect run.trace -o report.html
    prints '<script' cat report.html
    if [ -d "$build/share/vistalod/viewer" ]; then
        quietly vistalod bundle world.vista -o site --viewer
        [ -s site/index.html ] || fail "the viewer is not installed"
    else
        refuses 'scripts/web builds it' vistalod bundle world.vista -o site --viewer
    fi
}

headers_stand_alone() {
    for shader in "$root"/src/*/*.glsl; do cmp "$shader" "$prefix/share/vistalod/${shader##*/}"; done
    cc -std=c99 -fsyntax-only "${strict[@]}" -xc "$prefix"/include/vistalod/*.h
    c++ -std=c++11 -fsyntax-only "${strict[@]}" -xc++ "$prefix"/include/vistalod/*.h
    # Macros are checked only where they are used.
    {
        printf '#include <vistalod/%s>\n' vistalod.h bake.h chain.h
        sed -nE 's/^#define (VISTA_(\w+)_INIT) .*VISTA_INIT\((\w+)\)/\3 \2 = \1;/p' \
            "$prefix"/include/vistalod/*.h
        echo 'vista_rule rule = VISTA_RULE_INIT;'
    } >macros.c
    cc -std=c99 -fsyntax-only "${strict[@]}" macros.c
    c++ -std=c++11 -fsyntax-only "${strict[@]}" -xc++ macros.c
}

exports_of() {
    nm -D --defined-only "$@" | awk 'NF == 3 { print $3 }' | sort
}

only_the_api_is_exported() {
    local name
    for name in vistalod_core vistalod vistalod_bake; do
        prints "SONAME +lib$name.so.0$" objdump -p "$lib/lib$name.so"
    done
    cat "$prefix"/include/vistalod/*.h | tr '\n' ' ' |
        grep -oE 'VISTA_API [^(#]*vista_\w+\(' | grep -oE 'vista_\w+\($' | tr -d '(' | sort >declared
    diff declared <(exports_of "$lib/libvistalod.so" "$lib/libvistalod_bake.so")
    diff /dev/null <(exports_of "$lib/libvistalod_core.so" | comm -23 - declared)
    diff /dev/null <(objdump -p "$lib/libvistalod_core.so" | grep NEEDED | grep -vE 'lib[cm]\.so')
    diff /dev/null <(objdump -p "$lib/libvistalod.so" | grep -E 'gdal|assimp')
    # A static library hides nothing, so there the prefix keeps ours apart from a game's names.
    diff /dev/null <(nm -g --defined-only "$lib/libvistalod.a" | awk 'NF == 3 && $3 !~ /^vista_/')
}

# shellcheck disable=SC2046 # pkg-config prints several words
pkg_config_works() {
    cc "${strict[@]}" game/hello.c $(pkg-config --cflags --libs vistalod) -o hello
    prints "$drew" ./hello world.vista
    cc game/hello.c -l:libvistalod.a -Wl,--as-needed \
        $(pkg-config --cflags --libs --static vistalod) -o hello_static
    prints "$drew" env -u LD_LIBRARY_PATH ./hello_static world.vista
    c++ "${strict[@]}" -xc++ "$root/examples/game_loop.c" $(pkg-config --libs vistalod) -o loop
    prints '^felled 1; [1-9].* drawn [3-9].. times' ./loop world.vista
    cc game/service.c $(pkg-config --cflags --libs vistalod-core) -o service
    prints "^$(pkg-config --modversion vistalod) high$" ./service
    cc "${strict[@]}" "$root/examples/pack_blobs.c" $(pkg-config --libs vistalod) -o pack_blobs
    cc "${strict[@]}" "$root/examples/own_source.c" $(pkg-config --libs vistalod-core) -o own_source
    quietly ./pack_blobs world.vista world.blobs
    prints "$drew and [1-9].* 100% loaded" ./own_source world.blobs
    cc game/baker.c $(pkg-config --cflags --libs vistalod-bake) -o baker
    prints '^2 models' ./baker hamlet/world.json again.vista
}

cmake_package_works() {
    local kind
    unset LD_LIBRARY_PATH
    quietly cmake -S game -B game/build -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
    quietly cmake --build game/build
    for kind in '' _static; do
        prints "$drew" "game/build/hello$kind" world.vista
        prints '^2 models' "game/build/baker$kind" hamlet/world.json "again$kind.vista"
        prints ' high$' "game/build/service$kind"
    done
    prints 'NEEDED +libvistalod.so.0' objdump -p game/build/hello
}

man_page_is_whole() {
    groff -man -ww -Tascii -P-cbou "$prefix/share/man/man1/vistalod.1" >page 2>warnings
    diff /dev/null warnings
    prints '^ +bake INPUT' cat page
    prints '^ +--trace FILE' cat page
}

# completes EXPECTED WORD...
completes() {
    COMP_WORDS=(vistalod "${@:2}") COMP_CWORD=$(($# - 1))
    _vistalod vistalod "${*: -1}"
    [ "${COMPREPLY[*]}" = "$1" ] || fail "'${*:2}' completes to '${COMPREPLY[*]}', not '$1'"
}

completion_works() {
    set +e # as in a user's shell
    # shellcheck source=packaging/completion.bash
    source "$prefix/share/bash-completion/completions/vistalod"
    completes 'info inspect' in
    completes '--trace --trace-bytes' fly world.vista --tra
    completes --threads bake --thr
    completes '' fly wor
    set -e
}

cp -r "$root/tests/package/installed" game
cp "$root/examples/hello.c" game
tools_work
headers_stand_alone
only_the_api_is_exported
pkg_config_works
cmake_package_works
man_page_is_whole
completion_works
