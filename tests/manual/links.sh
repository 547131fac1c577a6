#!/usr/bin/env bash
# Each link of the manual leads to a file or heading of the repository, and each page has one to it.
# shellcheck source=tests/manual/pages.sh
source "$(dirname "$0")/pages.sh"

anchors_of() {
    sed -nE '/^#+ /{s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; p}' "$1" | tr '[:upper:]' '[:lower:]'
}

for page in "${pages[@]}"; do
    while IFS='#' read -r file anchor; do
        target=$(realpath -ms "$(dirname "$page")/${file:-$(basename "$page")}")
        [[ -e $target && $target == "$root"/* ]] || fail "$page: $file is not in the repository"
        [ -z "$anchor" ] || grep -qxF "$anchor" <(anchors_of "$target") ||
            fail "$page: $file has no heading #$anchor"
        [ "$target" = "$page" ] || echo "$target" >>linked
    done < <(grep -oP '\]\(\K(?!https?:)[^)]+' "$page")
done
diff /dev/null <(printf '%s\n' "$root"/docs/*.md | grep -vxFf linked)
