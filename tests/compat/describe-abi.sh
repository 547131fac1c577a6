#!/usr/bin/env bash
# describe-abi.sh [HEADER...]: prints the ABI of the public headers and any others as the compiler
# sees it, one fact to a line: each function's type, each struct's fields and size, each constant.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
object=$(mktemp)
trap 'rm -f "$object"' EXIT
cd "$here/../../include"

{
    printf '#include <%s>\n' vistalod/*.h "$@"
    # Debug information describes a function only if something has its type.
    cat vistalod/*.h | tr '\n' ' ' | grep -oP 'VISTA_API [^(#]*\b\Kvista_\w+(?=\()' |
        sed 's/.*/__typeof__(&) *function_&;/'
} | gcc -I. -I.. -g -fno-eliminate-unused-debug-types -xc -c - -o "$object"
readelf --debug-dump=info "$object" | awk -f "$here/describe-abi.awk" | LC_ALL=C sort
