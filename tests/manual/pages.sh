# shellcheck shell=bash
# Sourced by the tests of the manual.
# shellcheck source=tests/support/script.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/script.sh"

export pages=("$root"/{README,CONTRIBUTING}.md "$root"/docs/*.md)

# block PAGE LANGUAGE N: the Nth fenced block of that language, or nothing.
block() {
    awk -v fence="\`\`\`$2" -v wanted="$3" \
        '/^```$/ { inside = 0 } inside { print } $0 == fence { inside = ++count == wanted }' "$1"
}
