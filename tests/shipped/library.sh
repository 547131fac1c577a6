#!/usr/bin/env bash
# library.sh CC [RUNNER]: installs a self-contained build, and uses its libraries as a studio would.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"
cc=("$1" -std=c11 -Wall -Werror -I prefix/include)
runner=("${@:2}")
has_curl=$(grep -c '^VISTALOD_CURL:BOOL=ON' "$build/CMakeCache.txt" || true)

quietly cmake --install "$build" --prefix prefix
lib=$(dirname "$(find prefix -name libvistalod.a)")
if [[ $1 == *mingw* ]]; then
    objdump=$("$1" -print-prog-name=objdump)
    cp prefix/bin/vistalod.dll . && shared=vistalod.dll
    system='(kernel32|msvcrt|advapi32|bcrypt|crypt32|iphlpapi|secur32|ws2_32)\.dll'
    [ "$has_curl" = 1 ] || system='(kernel32|msvcrt)\.dll'
    needs() { "$objdump" -p "$1" | awk '/DLL Name:/ { print tolower($3) }'; }
    exports() { "$objdump" -p "$1" | sed -nE '/^\[Ordinal\/Name Pointer\]/,/^$/s/^\s*\[.*\] //p' | grep -vx Table; }
else
    cp "$lib/libvistalod.so" . && shared=libvistalod.so
    system='(libc|libm|libpthread|ld-linux[^.]*)\.so\.[0-9]'
    [ "$has_curl" = 0 ] || system+='|libcurl\.so\.4'
    needs() { objdump -p "$1" | awk '/NEEDED/ { print $2 }'; }
    exports() { nm -D --defined-only "$1" | awk '{ print $3 }'; }
    export LD_LIBRARY_PATH=.
fi

needs_only_the_system() {
    needs "$1" >needed
    [ -s needed ] || fail "$1 could not be read"
    diff /dev/null <(grep -vxE "$system" needed)
}

exports_only_the_api() {
    find prefix/include -name '*.h' ! -name bake.h ! -name chain.h -exec cat {} + | tr '\n' ' ' |
        grep -oE 'VISTA_API [^(#]*vista_\w+\(' | grep -oE 'vista_\w+\($' | tr -d '(' | sort >declared
    diff declared <(exports "$shared" | sort)
}

# It leaves a world, a save and a trace, and nothing that it had to move aside.
plays() {
    rm -rf été && mkdir été && cp "$root/tests/compat/0.1/world.vista" été/山.vista
    prints '^played' env VISTALOD_TRACE=été/山.trace "${runner[@]}" "./$1"
    diff <(printf '山.%s\n' edits trace vista) <(LC_ALL=C ls --literal --show-control-chars été)
}

# As an engine's add-on does, in a library of its own.
links_statically() {
    local flags
    flags=$(PKG_CONFIG_PATH=$lib/pkgconfig pkg-config --libs --static vistalod)
    read -ra flags <<<"${flags/-lvistalod/$lib/libvistalod.a}"
    "${cc[@]}" "$root/tests/shipped/game.c" "${flags[@]}" -o static.exe
    needs_only_the_system static.exe
    plays static.exe
    "${cc[@]}" -shared -fPIC "$root/tests/shipped/game.c" "${flags[@]}" -Wl,--no-undefined -o add-on.so
    needs_only_the_system add-on.so
}

the_core_needs_nothing_more() {
    "${cc[@]}" "$root/examples/pack_blobs.c" "$shared" -o pack.exe
    "${cc[@]}" "$root/examples/own_source.c" "$lib/libvistalod_core.a" -lm -o own.exe
    cp "$root/tests/compat/0.1/world.vista" .
    quietly "${runner[@]}" ./pack.exe world.vista world.blobs
    prints '^draw [1-9].* 100% loaded' "${runner[@]}" ./own.exe world.blobs
}

cmake_finds_it() {
    quietly cmake -S "$root/tests/shipped" -B game -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix"
    quietly cmake --build game
    plays game/game
}

needs_only_the_system "$shared"
exports_only_the_api
"${cc[@]}" "$root/tests/shipped/game.c" "$shared" -o game.exe
plays game.exe
links_statically
the_core_needs_nothing_more
[[ $1 == *mingw* ]] || cmake_finds_it
prints 'Independent JPEG Group' cat prefix/share/doc/vistalod/vistalod-notices.txt
