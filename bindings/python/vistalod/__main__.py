"""`python -m vistalod` is the `vistalod` command, as far as the wheel has it."""

import argparse
import os
import signal
import sys
import warnings

from . import Error, bake, merge
from ._commands import COMMAND

NOT_IN_THE_WHEEL = ("lod", "export", "play")


def _bake_or_merge(name: str, arguments: list[str]) -> None:
    """The wheel has the baker's library, but not its command."""
    parser = argparse.ArgumentParser(f"python -m vistalod {name}")
    parser.add_argument("inputs", nargs="+", metavar="INPUT")
    parser.add_argument("-o", "--output", required=True, metavar="WORLD")
    parser.add_argument("--threads", type=int, default=0, metavar="N")
    if name == "bake":
        parser.add_argument("--afresh", action="store_true")
        parser.add_argument("--skip-bad-rows", action="store_true")
    options = vars(parser.parse_intermixed_args(arguments))
    warnings.formatwarning = lambda message, *_, **__: f"vistalod: warning: {message}\n"
    try:
        (bake if name == "bake" else merge)(options.pop("inputs"), options.pop("output"), **options)
    except (Error, ImportError) as fault:
        sys.exit(f"vistalod: {fault}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def main(arguments: list[str]) -> None:
    name = arguments[0] if arguments else ""
    if name in ("bake", "merge"):
        _bake_or_merge(name, arguments[1:])
    elif name in NOT_IN_THE_WHEEL:
        sys.exit(f"vistalod: the Python package lacks {name}; build the commands from source")
    else:
        os.execv(COMMAND, [os.fspath(COMMAND), *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
