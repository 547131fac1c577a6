#!/usr/bin/env bash
# Compiles each block of C in the manual, and runs those that are whole programs.
# shellcheck source=tests/manual/pages.sh
source "$(dirname "$0")/pages.sh"
cc=(cc -std=c11 -Wall -Wpedantic -Werror -Wno-unused -I "$root/include")

# Its leading functions stay as they are, and the rest becomes the body of one.
wrap_fragment() {
    awk 'NR == 1 { leading = /^static/ }
         !leading && !opened { opened = 1; print "int fragment(void) {" }
         { print }
         /^}$/ { leading = 0 }
         END { if (opened) print "return 0; }" }'
}

bake_hamlet "$build/bin/vistalod"
for page in "${pages[@]}"; do
    for ((n = 1; ; n++)); do
        name=$(basename "$page" .md)-$n
        code=$(block "$page" c $n)
        [ -n "$code" ] || break
        if [[ $code == *'int main('* ]]; then
            "${cc[@]}" -xc - -L "$build/lib" -lvistalod -o "$name" <<<"$code"
            LD_LIBRARY_PATH=$build/lib "./$name" >"$name.out"
        else
            wrap_fragment <<<"$code" >"$name.c"
        fi
    done
done
"${cc[@]}" -fsyntax-only -include "$root/tests/manual/context.h" ./*.c
diff <(printf 'level %d\n' 2 2 1 0) lod-1.out
diff <(echo '100% loaded') shipping-1.out

# The lines of CMake are those that the package's tests build with.
diff /dev/null <(block "$root/docs/getting-started.md" cmake 1 |
    grep -vxFf "$root/tests/package/fetched/CMakeLists.txt")
