# Completion for bash, and for zsh after bashcompinit. It asks the program for its commands and
# options, and leaves the rest to the shell's completion of files.
_vistalod() {
    local program=${1/#\~/$HOME} word=$2 choices=
    if [ "$COMP_CWORD" -eq 1 ]; then
        choices="--help --version $("$program" --help 2>/dev/null | sed -nE 's/^  ([a-z-]+) .*/\1/p')"
    elif [[ $word == -* ]]; then
        choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -nE 's/^  (-., |    )(--[a-z0-9-]+).*/\2/p')
    fi
    # shellcheck disable=SC2207 # zsh has no mapfile, and no choice holds a space
    COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _vistalod vistalod
