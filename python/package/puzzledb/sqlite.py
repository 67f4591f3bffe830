"""The solvers as SQL functions, in a connection of the module `sqlite3`.

>>> import sqlite3
>>> import puzzledb
>>> connection = sqlite3.connect(":memory:")
>>> puzzledb.sqlite.load(connection)
>>> connection.execute("SELECT queens_count(8, '')").fetchone()
(92,)
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from ._errors import UsageError

if TYPE_CHECKING:
    import sqlite3

__all__ = ["can_load", "load"]


def can_load(connection: sqlite3.Connection) -> bool:
    """Whether this Python's `sqlite3` was built to load extensions."""
    return hasattr(connection, "enable_load_extension")


def load(connection: sqlite3.Connection) -> None:
    """Gives a connection puzzledb's functions. It leaves the loading of other extensions turned off."""
    if not can_load(connection):
        raise UsageError(
            "this Python's sqlite3 cannot load extensions; use one that can, such as Debian's, Homebrew's, "
            "conda's or uv's, or build it with --enable-loadable-sqlite-extensions"
        )
    connection.enable_load_extension(True)
    try:
        # The package's native part is the extension too.
        connection.load_extension(_native.__file__)
    finally:
        connection.enable_load_extension(False)
