"""What every job of a database shares."""

from __future__ import annotations

import json
import os
from typing import Any, Self

from . import _helper
from ._errors import DatabaseError, UsageError
from ._inputs import Path, plain
from ._listener import Listener, Watcher


class Connection:
    """The name of a file, and the way to run a job on it."""

    path: str
    """The file's absolute path."""
    read_only: bool
    progress: Watcher
    """Who hears how far its jobs have got. It may be changed at any time."""

    def __init__(self, path: Path = "puzzles.db", *, read_only: bool = False, progress: Watcher = None) -> None:
        """Opens the file, creating it if it is missing and upgrading it if it is older.

        With `read_only` it must exist, and nothing changes it. `progress` is a function that takes a `Progress`,
        or whether to show a line on standard error; by default a terminal or a notebook gets one.
        """
        if path in (":memory:", ""):
            raise UsageError("a database is a file; for one that does not last, use `tempfile.TemporaryDirectory`")
        self.path, self.read_only, self.progress = os.path.abspath(path), read_only, progress
        self._run("open")

    def __repr__(self) -> str:
        return f"puzzledb.Database({self.path!r}{', read_only=True' if self.read_only else ''})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Does nothing, and need not be called: the file is open only while a job runs."""

    def _run(self, job: str, **arguments: object) -> Any:
        return self._listen(job, **arguments)[0]

    def _listen(self, job: str, **arguments: object) -> tuple[Any, Listener]:
        """What a job returns, and the listener that has its rows."""
        given = {name: plain(value, name) for name, value in arguments.items()}
        if isinstance(given.get("id"), int):
            given["id"] = str(given["id"])
        given.update(database=self.path, read_only=bool(self.read_only))
        with Listener(self.progress) as listener:
            try:
                return json.loads(_helper.run(job, given, listener)), listener
            except DatabaseError as error:
                raise DatabaseError(f"{self.path}: {error}", (self.path, None, None)) from None
