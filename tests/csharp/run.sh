#!/usr/bin/env bash
# Tests bindings/csharp under Mono: on a generated world, and on the test data if that is there.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"
command -v mcs >/dev/null || exit 77
export LD_LIBRARY_PATH=$build/lib
binding=("$root"/bindings/csharp/Vistalod/*.cs)

mcs -unsafe -warnaserror -target:library -out:Vistalod.dll "${binding[@]}"
mcs -warnaserror -r:Vistalod.dll -out:hello.exe "$root/bindings/csharp/Hello.cs"
mcs -unsafe -warnaserror -r:System.Json -out:tests.exe "${binding[@]}" "$root"/tests/csharp/*.cs

# shellcheck disable=SC2016 # the backquotes are Markdown's
sed -n '/^```csharp/,/^```$/{/^```/!p}' "$root/docs/engines.md" >Oak.cs
mcs -warnaserror -r:Vistalod.dll Oak.cs
diff <(printf 'level %d\n' 1 0) <(mono Oak.exe | tail -n 2)

streams_as_c_does() {
    mono tests.exe frames "$1"
    "$build/bin/hello" "$1" >c.txt
    mono hello.exe "$1" >csharp.txt
    diff c.txt csharp.txt
}

[ "$(getconf LONG_BIT)" != 64 ] || mono tests.exe layouts "$root/tests/compat/abi.txt"
bake_hamlet "$build/bin/vistalod"
mono tests.exe hamlet world.vista
streams_as_c_does world.vista

shared=${VISTALOD_TEST_DATA:-$root/../shared}
[ -d "$shared/data" ] || exit 77
mono tests.exe scenarios "$shared/lod-cases"
cat >monaco.json <<END
{"area": {"lon": [7.41, 7.435], "lat": [43.725, 43.745]},
 "terrain": {"source": "$shared/data/terrain/N43E007.hgt"},
 "buildings": {"source": "$shared/data/instances/monaco_buildings.geojson", "height": 14},
 "models": {"fir": {"source": "hamlet/fir.obj", "category": "vegetation"}},
 "scatter": {"model": "fir", "perHectare": 20, "minHeight": 8, "keepClear": 5}}
END
quietly "$build/bin/vistalod" bake monaco.json -o monaco.vista
streams_as_c_does monaco.vista
