"""What every game's module can do with no database."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, overload

from . import _native
from ._errors import InputError, UsageError
from ._inputs import File, Option, encoded, file_source, flags, is_iterable, is_missing, json_line, literal, records
from ._listener import Listener, Watcher
from ._puzzle import Answer, Picture, Puzzle, picture
from ._replies import reply, to_one_puzzle
from ._results import Mark

One: TypeAlias = str | int | Mapping[str, Any]
"""A puzzle as `puzzledb answer` takes it, or a dict of its columns."""


def _batch(puzzles: Any) -> list[Any] | None:
    """The puzzles of a batch; None for one puzzle, which may be a matrix."""
    if isinstance(puzzles, str | bytes | Mapping) or not is_iterable(puzzles):
        return None
    items = records(puzzles)
    is_row = bool(items) and is_iterable(items[0]) and not isinstance(items[0], str | Mapping)
    is_matrix = is_row and all(isinstance(cell, str) or not isinstance(cell, Iterable) for cell in items[0])
    return None if is_matrix else items


def text_of(value: object, name: str) -> str:
    """A puzzle or an answer as text that is whole."""
    text = literal(value, name)
    return text if text.isascii() else encoded(text).decode()


def _given(puzzle: object, name: str = "the puzzle") -> str | bytes | _native.Handle:
    if isinstance(puzzle, Answer):
        return puzzle._given()
    if is_missing(puzzle):
        raise InputError(f"{name}: found {puzzle}, expected a puzzle")
    return json_line(puzzle, name) if isinstance(puzzle, Mapping) else text_of(puzzle, name)


def _each_given(puzzles: list[Any]) -> list[str | bytes | _native.Handle]:
    return [_given(puzzle, f"puzzles[{at}]") for at, puzzle in enumerate(puzzles)]


class Game:
    """One kind of puzzle. Its module has these methods as functions."""

    def __init__(self, kind: str, *, depth: int = 2, piece: str | None = None) -> None:
        """One answer may be lists nested `depth` deep, or a list of strings that each match `piece`."""
        self._kind, self._depth, self._piece = kind, depth, piece

    def _arguments(self, options: Mapping[str, Option], **arguments: object) -> dict[str, Any]:
        return {"kind": self._kind, "options": flags(options), **arguments}

    @overload
    def solve(  # type: ignore[overload-overlap]
        self,
        puzzles: One,
        *,
        method: str | None = None,
        timeout: float | None = None,
        memory: int | None = None,
        threads: int | None = None,
        progress: Watcher = None,
        **options: Option,
    ) -> Answer: ...
    @overload
    def solve(
        self,
        puzzles: Iterable[One],
        *,
        method: str | None = None,
        timeout: float | None = None,
        memory: int | None = None,
        threads: int | None = None,
        progress: Watcher = None,
        **options: Option,
    ) -> list[Answer]: ...
    @overload
    def solve(self, puzzles: Any, **options: Any) -> Any: ...
    def solve(
        self,
        puzzles: Any,
        *,
        method: str | None = None,
        timeout: float | None = None,
        memory: int | None = None,
        threads: int | None = None,
        progress: Watcher = None,
        **options: Option,
    ) -> Any:
        """Solves one puzzle, or each of a batch on every core.

        A puzzle is text as `puzzledb answer` takes it, a dict of its columns, or a matrix. A batch is any
        iterable of those, or a DataFrame. `timeout` in seconds and `memory` in MB are for each puzzle; one that
        runs out has the status `out_of_budget` or `best_found`. `options` are the game's own.
        """
        batch = _batch(puzzles)
        given = [_given(puzzles)] if batch is None else _each_given(batch)
        arguments = self._arguments(options, method=method, timeout=timeout, memory=memory, threads=threads)
        with Listener(progress) as listener:
            answers = [Answer(self._kind, handle) for handle in _native.solve(given, arguments, listener)]
        return answers[0] if batch is None else answers

    @overload
    def check(  # type: ignore[overload-overlap]
        self,
        puzzles: One,
        answers: str | None,
        *,
        extract: bool = False,
        method: str | None = None,
        threads: int | None = None,
        progress: Watcher = None,
        **options: Option,
    ) -> Mark: ...
    @overload
    def check(
        self,
        puzzles: Iterable[One],
        answers: Iterable[object],
        *,
        extract: bool = False,
        method: str | None = None,
        threads: int | None = None,
        progress: Watcher = None,
        **options: Option,
    ) -> list[Mark]: ...
    @overload
    def check(self, puzzles: Any, answers: Any, **options: Any) -> Any: ...
    def check(
        self,
        puzzles: Any,
        answers: Any,
        *,
        extract: bool = False,
        method: str | None = None,
        threads: int | None = None,
        progress: Watcher = None,
        **options: Option,
    ) -> Any:
        """Judges one answer or several to a puzzle, or one to each of a batch. A bad answer is a `Mark`, not an error.

        With `extract` an answer is a reply in prose or a chat message, and is marked on what it finally says. With
        `method`, the answer must be what that method gives. To tell whether an answer is the best, the puzzle is
        solved first, for up to 10 seconds; give the `Answer` from `solve` in its place to spare that.
        """
        arguments = self._arguments(options, extract=extract, method=method, threads=threads)
        return self._marks(puzzles, answers, self._piece, arguments, progress)

    def score(
        self,
        puzzles: Any,
        answers: Any,
        *,
        extract: bool = False,
        method: str | None = None,
        threads: int | None = None,
        progress: Watcher = None,
        **options: Option,
    ) -> Any:
        """The credit of each answer that `check` judges, as a reward from 0 to 1. It is 0 where it is not known.

        A list of strings is always a list of answers here, even if they are single words or squares.
        """
        arguments = self._arguments(options, extract=extract, method=method, threads=threads)
        marks = self._marks(puzzles, answers, None, arguments, progress)
        return marks.credit or 0.0 if isinstance(marks, Mark) else [mark.credit or 0.0 for mark in marks]

    def _marks(
        self, puzzles: Any, answers: Any, piece: str | None, arguments: dict[str, Any], progress: Watcher
    ) -> Mark | list[Mark]:
        batch = _batch(puzzles)
        if batch is None:
            answers, is_several = to_one_puzzle(answers, self._depth, piece)
            given = [_given(puzzles)] * len(answers)
        elif isinstance(answers, str | Mapping):
            raise UsageError("found one answer for a batch of puzzles, expected one for each")
        else:
            given, answers, is_several = _each_given(batch), records(answers), True
        replies = [reply(answer) for answer in answers]
        if len(given) != len(replies):
            raise UsageError(f"found {len(given)} puzzles and {len(replies)} answers, expected one for each")
        with Listener(progress) as listener:
            marks = [
                Mark(verdict=verdict, detail=detail, malformed=malformed, credit=credit, extracted=extracted)
                for verdict, detail, malformed, credit, extracted in _native.check(given, replies, arguments, listener)
            ]
        return marks if is_several else marks[0]

    def generate(
        self,
        count: int | None = None,
        *,
        seed: int | None = None,
        threads: int | None = None,
        progress: Watcher = None,
        **options: Option,
    ) -> list[Puzzle]:
        """Makes `count` puzzles, or one: the very ones that `puzzledb generate` stores for this seed and options.

        Without a seed they are new each time.
        """
        # Halma's `u0` fixes the puzzles, and so their number.
        count = 1 if count is None and options.get("u0") is None else count
        arguments = self._arguments(options, count=count, seed=seed, threads=threads)
        with Listener(progress) as listener:
            return [Puzzle(self._kind, handle.columns()) for handle in _native.generate(arguments, listener)]

    def read(
        self,
        file: File,
        *,
        column: str | None = None,
        delimiter: str | None = None,
        encoding: str | None = None,
        labels: str | None = None,
        sheet: str | None = None,
        skip_bad: bool = False,
        **options: Option,
    ) -> list[Puzzle]:
        """The puzzles of any file that `Database.import_files` reads, without its other columns."""
        arguments = self._arguments(options, file=file_source(file), column=column, delimiter=delimiter)
        arguments.update(encoding=encoding, labels=labels, sheet=sheet, skip_bad=skip_bad)
        return [Puzzle(self._kind, handle.columns()) for handle in _native.read(arguments, Listener(False))]

    def draw(self, puzzle: Any, **options: Option) -> Picture:
        """Draws a puzzle, or an `Answer` on its puzzle."""
        return picture(self._kind, _given(puzzle), options)


def answer(kind: str, puzzles: Any, **options: Any) -> Any:
    """Solves a puzzle or a batch of any kind by any of its methods, as `puzzledb answer` does.

    It takes and gives what `puzzledb.rockse.solve` does.
    """
    return Game(kind).solve(puzzles, **options)
