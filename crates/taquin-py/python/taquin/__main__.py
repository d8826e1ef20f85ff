"""The `taquin` command, which runs in the same native module as the package."""

import signal
import sys

from ._native import run_command


def main() -> int:
    # Python's handler would only note a Ctrl-C that comes before a search, and the command would go on waiting.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["taquin", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
