# shellcheck shell=bash
# Sourced after scripts/common.sh: finds Godot, and runs it. Debian 12 and 13 have no Godot 4, so
# unless one is on the path, that of Debian's sid is installed in a system of its own.

godot_system=${root:?}/build/tools/godot

has_godot() {
    [ -e "$godot_system/is-complete" ] || command -v godot >/dev/null
}

find_godot() {
    if has_godot; then return; fi
    install_packages fresh
    [ -n "$(debian_mirror)" ] || as_root apt-get update -qq >&2
    echo "Installing Godot from Debian's sid into $godot_system" >&2
    as_root rm -rf --one-file-system "$godot_system"
    mkdir -p "$(dirname "$godot_system")"
    apt_options >"$godot_system.conf"
    isolated mmdebstrap --quiet --variant=apt --aptopt="$godot_system.conf" --dpkgopt=force-unsafe-io \
        --include="$(packages_in godot | paste -sd ,)" sid "$godot_system" "$(debian_mirror)" >&2
    as_root touch "$godot_system/is-complete"
}

# enter_godot_system SYSTEM CHECKOUT USER COMMAND...
# shellcheck disable=SC2317 # the isolated shell calls it
enter_godot_system() {
    mount -t proc proc "$1/proc"
    mount -t tmpfs tmpfs "$1/dev/shm"
    mkdir -p "$1$2"
    mount --bind "$2" "$1$2"
    chroot --userspec="$3" "$1" env -i --chdir="$PWD" HOME="$2/build/godot/home" PATH=/usr/bin \
        GODOT_SILENCE_ROOT_WARNING=1 "${@:4}"
}

# in_godot COMMAND...: runs it where Godot is. In a system of its own, it sees only this checkout.
in_godot() {
    if [ -e "$godot_system/is-complete" ]; then
        mkdir -p "$root/build/godot/home"
        isolated bash -euc "$(declare -f enter_godot_system); enter_godot_system \"\$@\"" enter \
            "$godot_system" "$root" "$(id -u):$(id -g)" "$@"
    else
        "$@"
    fi
}

# Godot writes the header of its interface into build/godot/generated.
make_godot_header() {
    local folder=$root/build/godot/generated
    [ ! -f "$folder/gdextension_interface.h" ] || return 0
    find_godot
    mkdir -p "$folder"
    (cd "$folder" && in_godot godot --headless --dump-gdextension-interface >/dev/null)
}

# make_project FOLDER: gives a project the add-on, as the editor would on opening it.
make_project() {
    mkdir -p "$1/.godot"
    cp -R "$root/build/godot/addons" "$1"
    [ -e "$1/project.godot" ] || echo config_version=5 >"$1/project.godot"
    echo res://addons/vistalod/vistalod.gdextension >"$1/.godot/extension_list.cfg"
}
