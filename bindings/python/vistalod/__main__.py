"""`python -m vistalod` is the `vistalod` command, without those that bake or play."""

import os
import sys

from ._commands import COMMAND

if __name__ == "__main__":
    os.execv(COMMAND, [os.fspath(COMMAND), *sys.argv[1:]])
