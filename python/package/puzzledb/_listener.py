"""What hears a job's notes, progress and rows."""

from __future__ import annotations

import logging
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self, TypeAlias

from ._errors import UsageError
from ._table import Cells, Table

log = logging.getLogger("puzzledb")

# A job that is over sooner than this shows no progress line, in seconds.
QUIET_START = 0.5


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a job has got."""

    stage: str
    done: int
    total: int | None
    """The steps of the stage, if they are known."""
    detail: str
    """Progress within one long step."""

    def __str__(self) -> str:
        done = f"{self.done:,}" if self.total is None else f"{self.done:,} of {self.total:,}"
        return f"{self.stage}: {done}" + (f" ({self.detail})" if self.detail else "")


Watcher: TypeAlias = Callable[[Progress], object] | bool | None
"""A function to tell, or whether to show a line on standard error. By default a terminal or a notebook gets one."""


class Listener:
    """The calling side of one job."""

    def __init__(self, progress: Watcher = None) -> None:
        if progress is None:
            progress = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        if not isinstance(progress, bool) and not callable(progress):
            raise UsageError(f"`progress`: found {progress!r}, expected True, False or a function")
        self.is_watching = progress is not False
        self._report = self._show if isinstance(progress, bool) else progress
        self._started = time.monotonic()
        self._shown = 0
        self._columns: list[tuple[str, int]] = []
        self._chunks: list[list[Cells]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._clear()

    def note(self, text: str) -> None:
        """Passes on something that the user should know."""
        self._clear()
        log.warning("%s", text)

    def tick(self, stage: tuple[str, int, int | None, str] | None) -> None:
        """Called ten times a second, and as each stage ends."""
        if stage and self.is_watching:
            self._report(Progress(*stage))

    def begin(self, columns: list[tuple[str, int]]) -> None:
        """Starts a result, in place of any before it."""
        self._columns, self._chunks = columns, []

    def chunk(self, cells: list[Cells]) -> None:
        """Takes more rows."""
        self._chunks.append(cells)

    def table(self, changed: int = 0) -> Table:
        """The last result."""
        return Table(self._columns, self._chunks, changed)

    def _show(self, progress: Progress) -> None:
        if time.monotonic() - self._started > QUIET_START:
            line = str(progress).ljust(self._shown)
            print("\r" + line, end="", file=sys.stderr, flush=True)
            self._shown = len(line)

    def _clear(self) -> None:
        if self._shown:
            print("\r" + " " * self._shown, end="\r", file=sys.stderr, flush=True)
            self._shown = 0
