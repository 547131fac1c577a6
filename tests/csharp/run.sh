#!/usr/bin/env bash
# Tests the package that scripts/csharp has built: on a generated world, and on the test data if that
# is there. `scripts/csharp --test` runs this.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"
# shellcheck source=tests/manual/pages.sh
source "$(dirname "$0")/../manual/pages.sh"

block "$root/docs/csharp.md" csharp 1 >Oak.cs
block "$root/docs/csharp.md" csharp 2 >Walk.cs
dotnet_run build "$root/tests/csharp/Tests.csproj" -p:Pages="$PWD" -p:OutDir="$PWD/tests/"
cp -L "$build/lib/libvistalod_bake.so" tests

passed=0
passes() {
    dotnet tests/Tests.dll "$@"
    passed=$((passed + 1))
}

streams_as_c_does() {
    passes frames "$1"
    "$build/bin/hello" "$1" >c.txt
    passes Hello "$1" >csharp.txt
    diff c.txt csharp.txt
}

bake_hamlet "$build/bin/vistalod"
passes Oak - >oak.txt
diff <(printf 'level %d\n' 1 0) <(tail -n 2 oak.txt)
passes Walk world.vista >walk.txt
diff <(block "$root/docs/csharp.md" text 1) walk.txt
passes layouts "$root/tests/compat/abi.txt"
quietly "$build/bin/vistalod" bundle world.vista -o site
passes hamlet world.vista
streams_as_c_does world.vista

shared=${VISTALOD_TEST_DATA:-$root/../shared}
if [ ! -d "$shared/data" ]; then
    echo "csharp: $passed passed, 0 failed, 3 skipped"
    exit
fi
passes scenarios "$shared/lod-cases"
cat >monaco.json <<END
{"area": {"lon": [7.41, 7.435], "lat": [43.725, 43.745]},
 "terrain": {"source": "$shared/data/terrain/N43E007.hgt"},
 "buildings": {"source": "$shared/data/instances/monaco_buildings.geojson", "height": 14},
 "models": {"fir": {"source": "hamlet/fir.obj", "category": "vegetation"}},
 "scatter": {"model": "fir", "perHectare": 20, "minHeight": 8, "keepClear": 5}}
END
quietly "$build/bin/vistalod" bake monaco.json -o monaco.vista
streams_as_c_does monaco.vista
echo "csharp: $passed passed, 0 failed"
