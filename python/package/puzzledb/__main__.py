"""The `puzzledb` command."""

import signal
import sys

from . import _native


def main() -> None:
    """Runs the command, which has its own way with Ctrl-C."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["puzzledb", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
