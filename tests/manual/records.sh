#!/usr/bin/env bash
# docs/records.md has a row for each record of the file formats, as the compiler lays it out.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

cd "$root"
# shellcheck disable=SC2016 # the backquotes are Markdown's
tests/compat/describe-abi.sh src/{tiles/layout,decode/{buildings,ground_grid,scatter},particles/tile,nav/grid/layout,journal/layout,trace/events}.h |
    sed -E 's/vista_//g; s/_t\b//; s/uint/u/; s/ int/ i/; s/ float/ f32/; s/ double/ f64/' |
    sort -k1,1r -k3,3n | awk '
        $1 == "size" { size[$2] = $3 }
        $1 == "field" {
            split($2, name, ".")
            fields[name[1]] = fields[name[1]] (fields[name[1]] ? ", " : "") "`" name[2] "` " $4
        }
        END { for (each in size) print "| `" each "` | " size[each] " | " fields[each] " |" }' |
    grep -E '^. `(\w+_(record|event|header|item)|table_entry|blob_ref|texture_chain|event_head|feature|part|map|box|group|effect|particle_key|nav_portal|nav_member|sample_map|height_steps)`' >"$scratch/rows"

[ "$(wc -l <"$scratch/rows")" -gt 30 ] || fail "too few records were found"
missing=$(grep -vxFf docs/records.md "$scratch/rows") || true
[ -z "$missing" ] || fail "docs/records.md lacks these rows:" "$missing"
