# shellcheck shell=bash
# Sourced by the tests that are shell scripts. They run in an empty folder outside the checkout.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=${VISTALOD_BUILD:-$root/build}
export root build
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

# prints PATTERN COMMAND...: it must succeed, and print a line that matches.
prints() {
    local pattern=$1 output
    shift
    output=$("$@" 2>&1) || fail "failed: $*" "$output"
    grep -qE -- "$pattern" <<<"$output" || fail "no line matches '$pattern': $*" "$output"
}

# refuses PATTERN COMMAND...: it must end with status 1, and print a line that matches.
refuses() {
    local pattern=$1 output status=0
    shift
    output=$("$@" 2>&1) || status=$?
    [ $status -eq 1 ] || fail "status $status, not 1: $*" "$output"
    grep -qE -- "$pattern" <<<"$output" || fail "no line matches '$pattern': $*" "$output"
}

# Shows a command's output only if it fails.
quietly() {
    prints '' "$@"
}

# bake_hamlet PROGRAM: makes world.vista.
bake_hamlet() {
    "$root/tests/support/hamlet.sh" hamlet
    quietly "$1" bake hamlet/world.json -o world.vista
}
