#!/usr/bin/env bash
# A game fetches the project from a git URL, and gets the runtime and nothing else.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

# The repository holds the files as they are now, committed or not, and only those that a game needs.
mkdir origin
cp -r "$root"/{CMakeLists.txt,cmake,include,src,store} origin
git -C origin init --quiet --initial-branch main
git -C origin add .
git -C origin -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false \
    commit --quiet --message Snapshot

cp -r "$root/tests/package/fetched" game
cp "$root/examples/hello.c" game
quietly cmake -S game -B game/build -G Ninja -DURL="file://$scratch/origin"
quietly cmake --build game/build
bake_hamlet "$build/bin/vistalod"
prints '^draw [1-9][0-9]* tiles' game/build/hello world.vista

diff <(printf '%s\n' libvistalod.a libvistalod_core.a) \
    <(find game/build -name 'libvistalod*' -printf '%f\n' | LC_ALL=C sort)
quietly cmake --install game/build --prefix prefix
[ ! -e prefix ] || fail "the game's installation holds files of ours"
