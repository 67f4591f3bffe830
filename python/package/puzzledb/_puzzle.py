"""Puzzles, answers and pictures that no database holds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._errors import Error
from ._inputs import Option, flags, json_line
from ._listener import Listener


@dataclass(frozen=True, slots=True)
class Picture:
    """A drawing. It prints as text, and a notebook shows its SVG."""

    text: str
    svg: str = field(repr=False)

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg


def picture(kind: str, puzzle: str | bytes | _native.Handle, options: Mapping[str, Option]) -> Picture:
    given = flags(options)
    (handle,) = _native.read_each([puzzle], {"kind": kind, "options": given}, Listener(False))
    return Picture(*handle.draw(given))


def svg_for_notebook(kind: str, puzzle: str | bytes | _native.Handle) -> str | None:
    """None, so that a notebook shows text instead, if the puzzle is too large to draw."""
    try:
        return picture(kind, puzzle, {}).svg
    except Error:
        return None


class _Columns(dict[str, Any]):
    """A dict whose keys are attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"there is no column `{name}`, only {', '.join(self)}")
        return self[name]


class Puzzle(_Columns):
    """A puzzle, as a dict of the columns that an export writes it in. They are attributes too.

    A list of them makes a DataFrame, or goes into `Database.import_rows`. A notebook shows its picture.
    """

    __module__ = "puzzledb"

    kind: str
    """Its game."""

    def __init__(self, kind: str, columns: Mapping[str, Any]) -> None:
        super().__init__(columns)
        self.kind = kind

    def _repr_svg_(self) -> str | None:
        return svg_for_notebook(self.kind, json_line(self, "the puzzle"))


class Answer(_Columns):
    """What a method made of a puzzle, as a dict of the columns that `puzzledb answer` prints.

    They are attributes too: `status`, the game's own, and `detail`. A notebook shows its picture.
    """

    __module__ = "puzzledb"

    puzzle: Puzzle
    """The puzzle that it answers."""

    def __init__(self, kind: str, handle: _native.Handle) -> None:
        super().__init__(handle.result())
        self.puzzle = Puzzle(kind, handle.columns())
        self._handle: _native.Handle | None = handle

    def __getstate__(self) -> dict[str, object]:
        """A copy or a pickle keeps the columns, and is drawn as the bare puzzle."""
        return {"puzzle": self.puzzle, "_handle": None}

    def _given(self) -> bytes | _native.Handle:
        return self._handle or json_line(self.puzzle, "the puzzle")

    def _repr_svg_(self) -> str | None:
        return svg_for_notebook(self.puzzle.kind, self._given())
