#!/usr/bin/env bash
# Fails if a public function is called by nothing that is written by hand for Python, or for C#.
# CONTRIBUTING.md says how to bind one.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

sed -nE 's/^VISTA_API .*[ *](vista_\w+)\(.*/\1/p' "$root"/include/vistalod/*.h | sort >public.txt
diff <(awk '$1 == "function" { print $2 }' "$root/tests/compat/abi.txt" | sort) public.txt ||
    fail "tests/compat/abi.txt is stale: run scripts/api"

# unbound PATTERN FILE...: a function that has a twin NAME_with is bound by that.
unbound() {
    grep -ohP "$@" | sed 'p; s/_with$//' | sort -u | comm -13 - public.txt
}

python=$(unbound '(\bc\.|_native\.|[ (=])\Kvista_\w+(?=[(,])' "$root"/bindings/python/{vistalod/*.py,*/*.c})
csharp=$(unbound '\bNative\.\Kvista_\w+' "$root"/bindings/csharp/Vistalod/*.cs)
[ -z "$python$csharp" ] || fail ${python:+"Not bound in Python:" "$python"} ${csharp:+"Not bound in C#:" "$csharp"}
