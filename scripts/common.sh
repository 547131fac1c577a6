# shellcheck shell=bash
# Sourced by the other scripts: finds the checkout, installs packages and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

packages_in() {
    awk -v groups=" $* " 'index(groups, " " $1 " ") { for (i = 2; i <= NF; i++) print $i }' \
        "$root/scripts/packages.txt"
}

is_installed() {
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs what is missing from the named groups of packages.txt.
install_packages() {
    local package missing=()
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This system has no apt. Install your system's equivalents of:" >&2
        packages_in "$@" | paste -sd ' ' | fold -sw 78 | sed 's/^/  /' >&2
        return
    fi
    for package in $(packages_in "$@"); do
        is_installed "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing missing packages: ${missing[*]}" >&2
    if [ "$(id -u)" -ne 0 ] && ! command -v sudo >/dev/null; then
        echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
    as_root apt-get update -qq >&2
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends ${CI:+-o Dpkg::Options::=--force-unsafe-io} \
        "${missing[@]}" >&2
}

# build PRESET [CMAKE_OPTION...]. Its output goes to standard error, to leave the other for results.
build() {
    local preset=$1 werror=OFF
    shift
    [ -z "${CI:-}" ] || werror=ON
    (
        cd "$root" &&
            cmake --preset "$preset" --log-level=WARNING -DVISTALOD_WERROR=$werror "$@" >/dev/null &&
            cmake --build --preset "$preset"
    ) >&2
}

# build_targets TARGET...: only those, of the release build as it is configured.
build_targets() {
    [ -z "${VISTALOD_IS_BUILT:-}" ] || return 0 # .ci/run's stages share one build
    install_packages build
    (cd "$root" && cmake --preset release --log-level=WARNING >/dev/null &&
        cmake --build --preset release --target "$@") >&2
}

# Builds the npm package and the viewer. Nothing else needs Node.js.
build_web() {
    local web=$root/web
    [ -z "${VISTALOD_WEB_IS_BUILT:-}" ] || return 0 # .ci/run's stages share one build
    install_packages build web
    command -v npm >/dev/null || install_packages npm
    [ "$web/node_modules/.package-lock.json" -nt "$web/package-lock.json" ] ||
        npm ci --prefix "$web" --silent --ignore-scripts >&2
    node "$web/tools/build.js" >&2
}

# use_conda NAME PROGRAM PACKAGE...: unless PROGRAM is there already, installs what Debian lacks from
# conda-forge into build/tools/NAME, and puts that on the path.
use_conda() {
    local folder=$root/build/tools/$1 program=$2
    shift 2
    if [ ! -d "$folder" ] && command -v "$program" >/dev/null; then return; fi
    if [ "$(cat "$folder/packages" 2>/dev/null)" != "$*" ]; then
        if ! command -v micromamba >/dev/null; then
            echo "Install $*; or micromamba, which gets them from conda-forge." >&2
            exit 1
        fi
        echo "Installing from conda-forge: $*" >&2
        micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "$@" >&2
        echo "$*" >"$folder/packages"
    fi
    PATH=$folder/bin:$folder/lib/dotnet:$PATH
}

# Debian's own, where there is one: python3-dev and python3-wheel are for that.
system_python() {
    PATH=/usr/bin:$PATH python3 "$@"
}

python_headers() {
    system_python -c 'import sysconfig; print(sysconfig.get_path("include"))'
}

use_python_tools() {
    use_conda python ruff python=3.11 pip numpy=2 pandas=3 pytest mypy=2.3 ruff=0.16
}

use_dotnet() {
    use_conda dotnet dotnet dotnet-sdk=8
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
}

# dotnet_run COMMAND PROJECT [OPTION...]: builds or packs it in build/csharp, whose package is the
# only one that it can find. It leaves no server running.
dotnet_run() {
    local out=$root/build/csharp
    dotnet "$@" --configuration Release --verbosity quiet --disable-build-servers --source "$out" \
        --artifacts-path "$out/artifacts" -p:RestorePackagesPath="$out/packages" \
        -p:Version="$(vistalod_version)" -p:NuGetAudit=false >&2
}

vistalod_version() {
    sed -n 's/^#define VISTA_VERSION "\(.*\)"/\1/p' "$root/include/vistalod/base.h"
}

debian_mirror() {
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p
}

# What this machine needs to reach its mirror, which mmdebstrap does not inherit.
apt_options() {
    apt-config dump --no-empty Acquire::{Check-Valid-Until,Check-Date,Retries,http::Proxy,https::Proxy}
}

# isolated COMMAND...: runs it as root. Its mounts are seen by nothing else, and they and all that it
# started end with it, so removing the system afterwards cannot reach through a mount.
isolated() {
    as_root unshare --mount --propagation private --pid --kill-child --mount-proc "$@"
}
