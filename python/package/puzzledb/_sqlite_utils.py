"""The plugin for sqlite-utils."""

import sqlite3

from sqlite_utils import hookimpl

from . import sqlite


@hookimpl
def prepare_connection(conn: sqlite3.Connection) -> None:
    # It runs for every file, so a Python that cannot load extensions must still work without it.
    if sqlite.can_load(conn):
        sqlite.load(conn)
