#!/usr/bin/env bash
# Builds the Debian package, unpacks it and runs its tools.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"
command -v dpkg-shlibdeps >/dev/null || exit 77

quietly cpack --config "$build/CPackConfig.cmake" -B "$scratch"
deb=$(echo vistalod_*.deb)
prints 'libgdal.*libsqlite3' dpkg-deb --field "$deb" Depends
prints '^libvistalod 0 vistalod' dpkg-deb --info "$deb" shlibs
dpkg-deb --extract "$deb" unpacked
bake_hamlet unpacked/usr/bin/vistalod
quietly unpacked/usr/bin/vistalod inspect world.vista -o report.html
prints "^vistalod $(dpkg-deb --field "$deb" Version)$" unpacked/usr/bin/vistalod --version
