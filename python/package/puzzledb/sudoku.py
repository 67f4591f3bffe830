"""Sudoku, from 4x4 to 25x25.

>>> solve("...3..4114..3...").solution
'4123234114323214'

A puzzle is a string with `.` or `0` for a blank. A batch is any iterable of them, or a NumPy array of the shape
(N, 81) or (N, 9, 9) with 0 for a blank. Strings give strings and lists, and arrays give arrays. A batch uses every
core, unless `threads` says otherwise.

`puzzledb.answer("sudoku", puzzle, method=...)` runs the paper's other methods.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from . import _grids, _native
from ._game import Game
from ._inputs import File, Option
from ._listener import Listener, Watcher
from ._puzzle import Picture, svg_for_notebook
from ._results import Mark

if TYPE_CHECKING:
    from numpy.typing import NDArray

__all__ = [
    "Answer", "Answers", "Difficulty", "Hint", "Puzzle", "Step", "canonical", "check", "difficulty",
    "disguise", "draw", "explain", "generate", "hint", "rate", "read", "score", "solutions",
    "solve",
]  # fmt: skip

_game = Game("sudoku")

# The facts about a puzzle of an array, as sudoku.rs numbers them too: its grade, plus this bit.
_GRADES = [None, "easy", "medium", "hard"]
_EXACT = 4

# No text shorter than this is a grid larger than 9x9.
_LARGE = 100

_Solutions = TypeVar("_Solutions")
_Counts = TypeVar("_Counts")


class Puzzle(str):
    """A string that a notebook shows as its picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        return svg_for_notebook("sudoku", self)


@dataclass(slots=True)
class Answer:
    """What is known of one puzzle. A notebook shows its picture."""

    puzzle: str
    solution: str | None
    """Of several, the one that `Database.solve` stores."""
    count: int | None
    """The solutions that were found, up to `max_solutions`; None if time ran out before any was."""
    count_is_exact: bool
    """Whether there are proved to be no more."""
    grade: str | None
    """The paper's grade of a puzzle with one solution: `easy`, `medium` or `hard`."""

    @property
    def status(self) -> str:
        """`solved`, `unsolvable` or `out_of_budget`."""
        return "out_of_budget" if self.count is None else "solved" if self.count else "unsolvable"

    def _repr_svg_(self) -> str:
        return draw(self).svg


@dataclass(frozen=True, slots=True, eq=False)
class Answers(Generic[_Solutions, _Counts]):
    """What is known of a batch: each field of an `Answer`, as a list or an array."""

    solutions: _Solutions
    """In an array, a puzzle with no solution has a grid of zeros."""
    counts: _Counts
    """In an array, -1 stands for None."""
    _facts: Any = field(repr=False)

    @property
    def count_is_exact(self) -> Any:
        """For each, whether there are proved to be no more solutions."""
        facts = self._facts
        return [exact for exact, _ in facts] if isinstance(facts, list) else facts & _EXACT != 0

    @property
    def grades(self) -> Any:
        """The paper's grade of each, or None."""
        if isinstance(self._facts, list):
            return [grade for _, grade in self._facts]
        import numpy as np

        return np.array(_GRADES, dtype=object)[self._facts % _EXACT]


@dataclass(frozen=True, slots=True)
class Difficulty:
    """How hard a puzzle is, on the scale of Sudoku Explainer."""

    rating: float
    """The highest rating of any step."""
    pearl: float
    """The highest up to the first placement."""
    diamond: float
    """That of the first step."""
    technique: str
    """The hardest technique."""
    level: str
    """`easy`, `medium`, `hard`, `expert` or `extreme`."""


@dataclass(frozen=True, slots=True)
class Step:
    """A deduction, with the columns of the view `sudoku_step`. It prints as its reason, and shows as its picture."""

    puzzle: str = field(repr=False)
    step: int
    technique: str
    rating: float
    placements: str | None
    eliminations: str | None
    reason: str

    def __str__(self) -> str:
        return self.reason

    def _repr_svg_(self) -> str:
        return draw(self).svg


@dataclass(frozen=True, slots=True)
class Hint:
    """The next digit, or why none follows."""

    cell: str | None
    """Such as `r1c2`."""
    digit: str | None
    rule: str
    """The hardest technique that it takes; or `mistake`, `no solution`, `several solutions` or `complete`."""
    reason: str
    stages: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """The same a little at a time, in three texts: where to look, which technique, and the step."""


@overload
def solve(  # type: ignore[overload-overlap]
    puzzles: str,
    *,
    max_solutions: int = 2,
    timeout: float | None = None,
    threads: int | None = None,
    progress: Watcher = None,
) -> Answer: ...
@overload
def solve(
    puzzles: NDArray[Any],
    *,
    max_solutions: int = 2,
    timeout: float | None = None,
    threads: int | None = None,
    progress: Watcher = None,
) -> Answers[NDArray[Any], NDArray[Any]]: ...
@overload
def solve(
    puzzles: Iterable[str],
    *,
    max_solutions: int = 2,
    timeout: float | None = None,
    threads: int | None = None,
    progress: Watcher = None,
) -> Answers[list[str | None], list[int | None]]: ...
def solve(
    puzzles: Any,
    *,
    max_solutions: int = 2,
    timeout: float | None = None,
    threads: int | None = None,
    progress: Watcher = None,
) -> Any:
    """Solves and grades a puzzle or a batch, and counts solutions up to `max_solutions`, or to 2 at least.

    The default of 2 tells whether a solution is the only one. `timeout` is in seconds for each puzzle.
    """
    is_one = isinstance(puzzles, str)
    if is_one and max_solutions == 2 and timeout is None and len(puzzles) < _LARGE and puzzles.isascii():
        return Answer(puzzles, *_native.sudoku_solve_one(puzzles))
    batch = [puzzles] if is_one else _grids.grids(puzzles)
    arguments = {"max_solutions": max_solutions, "timeout": timeout, "threads": threads}
    with Listener(progress) as listener:
        if isinstance(batch, _grids.Array):
            return _solve_array(batch, arguments, listener)
        found = _native.sudoku_solve_texts(_grids.texts(batch), arguments, listener)
    if is_one:
        return Answer(puzzles, *found[0])
    return Answers([row[0] for row in found], [row[1] for row in found], [row[2:] for row in found])


def _solve_array(batch: _grids.Array, arguments: dict[str, Any], listener: Listener) -> Answers[Any, Any]:
    import numpy as np

    digits = batch.digits()
    solved = np.zeros(digits.shape, np.uint8)
    counts, facts = np.zeros(len(digits), np.int64), np.zeros(len(digits), np.uint8)
    _native.sudoku_solve_cells(digits, solved, counts, facts, arguments, listener)
    return Answers(solved.reshape(batch.shape), counts.reshape(batch.batch), facts.reshape(batch.batch))


def _for_each(
    work: Callable[[list[str], dict[str, Any], Listener], list[Any]],
    puzzles: Any,
    progress: Watcher,
    as_array: Callable[[_grids.Array, list[Any]], Any],
    **arguments: object,
) -> Any:
    """What `work` makes of each puzzle, in the form that they came in."""
    batch = [puzzles] if isinstance(puzzles, str) else _grids.grids(puzzles)
    with Listener(progress) as listener:
        values = work(_grids.texts(batch), arguments, listener)
    if isinstance(batch, _grids.Array):
        return as_array(batch, values)
    return values[0] if isinstance(puzzles, str) else values


@overload
def rate(  # type: ignore[overload-overlap]
    puzzles: str, *, timeout: float | None = None, threads: int | None = None, progress: Watcher = None
) -> float | None: ...
@overload
def rate(
    puzzles: NDArray[Any], *, timeout: float | None = None, threads: int | None = None, progress: Watcher = None
) -> NDArray[Any]: ...
@overload
def rate(
    puzzles: Iterable[str], *, timeout: float | None = None, threads: int | None = None, progress: Watcher = None
) -> list[float | None]: ...
def rate(puzzles: Any, *, timeout: float | None = None, threads: int | None = None, progress: Watcher = None) -> Any:
    """The rating of a puzzle, or of each of a batch, on the scale of Sudoku Explainer.

    Only a 9x9 puzzle with a blank and one solution has one. Any other gives None, or NaN in an array, and so does
    one that takes more than `timeout` seconds.
    """

    def ratings(texts: list[str], arguments: dict[str, Any], listener: Listener) -> list[float | None]:
        return [None if found is None else found[0] for found in _native.sudoku_rate(texts, arguments, listener)]

    return _for_each(ratings, puzzles, progress, _grids.Array.each, timeout=timeout, threads=threads)


@overload
def difficulty(
    puzzles: str, *, timeout: float | None = None, threads: int | None = None, progress: Watcher = None
) -> Difficulty | None: ...
@overload
def difficulty(
    puzzles: Iterable[Any], *, timeout: float | None = None, threads: int | None = None, progress: Watcher = None
) -> list[Difficulty | None]: ...
def difficulty(
    puzzles: Any, *, timeout: float | None = None, threads: int | None = None, progress: Watcher = None
) -> Any:
    """The same as `rate`, with the level and the hardest technique too. An array gives a flat list."""

    def rated(texts: list[str], arguments: dict[str, Any], listener: Listener) -> list[Difficulty | None]:
        return [found and Difficulty(*found) for found in _native.sudoku_rate(texts, arguments, listener)]

    return _for_each(rated, puzzles, progress, lambda _, values: values, timeout=timeout, threads=threads)


@overload
def canonical(  # type: ignore[overload-overlap]
    puzzles: str, *, threads: int | None = None, progress: Watcher = None
) -> str | None: ...
@overload
def canonical(puzzles: NDArray[Any], *, threads: int | None = None, progress: Watcher = None) -> NDArray[Any]: ...
@overload
def canonical(puzzles: Iterable[str], *, threads: int | None = None, progress: Watcher = None) -> list[str | None]: ...
def canonical(puzzles: Any, *, threads: int | None = None, progress: Watcher = None) -> Any:
    """The least form of a 9x9 puzzle, which all its disguises share. Other sizes give None, or zeros."""
    return _for_each(_native.sudoku_canonical, puzzles, progress, _grids.Array.like, threads=threads)


@overload
def disguise(  # type: ignore[overload-overlap]
    puzzles: str, *, seed: int | None = None, threads: int | None = None, progress: Watcher = None
) -> str: ...
@overload
def disguise(
    puzzles: NDArray[Any], *, seed: int | None = None, threads: int | None = None, progress: Watcher = None
) -> NDArray[Any]: ...
@overload
def disguise(
    puzzles: Iterable[str], *, seed: int | None = None, threads: int | None = None, progress: Watcher = None
) -> list[str]: ...
def disguise(puzzles: Any, *, seed: int | None = None, threads: int | None = None, progress: Watcher = None) -> Any:
    """Each grid with its digits relabelled, its rows and columns shuffled, and perhaps transposed.

    A disguise depends only on the seed and the grid's place in the batch. So to carry solutions along, disguise
    them with the same seed as their puzzles. Without a seed the disguises are new each time.
    """
    return _for_each(_native.sudoku_disguise, puzzles, progress, _grids.Array.like, seed=seed, threads=threads)


@overload
def check(
    puzzles: str, answers: str | None, *, extract: bool = False, threads: int | None = None, progress: Watcher = None
) -> Mark: ...
@overload
def check(
    puzzles: str, answers: Any, *, extract: bool = False, threads: int | None = None, progress: Watcher = None
) -> Any: ...
@overload
def check(
    puzzles: Iterable[Any], answers: Any, *, extract: bool = False, threads: int | None = None, progress: Watcher = None
) -> list[Mark]: ...
def check(
    puzzles: Any, answers: Any, *, extract: bool = False, threads: int | None = None, progress: Watcher = None
) -> Any:
    """Judges one answer or several to a puzzle, or one to each of a batch. A bad answer is a `Mark`, never an error.

    An answer is a grid, as a string or as numbers, or the word `unsolvable`. With `extract` it is a reply in
    prose or a chat message, and is marked on what it finally says.
    """
    marks, shape = _marks(puzzles, answers, extract=extract, threads=threads, progress=progress)
    return marks[0] if shape == () else marks


@overload
def score(
    puzzles: str, answers: str | None, *, extract: bool = False, threads: int | None = None, progress: Watcher = None
) -> float: ...
@overload
def score(
    puzzles: str, answers: Any, *, extract: bool = False, threads: int | None = None, progress: Watcher = None
) -> Any: ...
@overload
def score(
    puzzles: NDArray[Any], answers: Any, *, extract: bool = False, threads: int | None = None, progress: Watcher = None
) -> NDArray[Any]: ...
@overload
def score(
    puzzles: Iterable[str], answers: Any, *, extract: bool = False, threads: int | None = None, progress: Watcher = None
) -> list[float]: ...
def score(
    puzzles: Any, answers: Any, *, extract: bool = False, threads: int | None = None, progress: Watcher = None
) -> Any:
    """The credit of each answer that `check` judges, as a reward from 0 to 1.

    It is 1 for a solution, and 0 for what is no grid or changes a given. Otherwise it is the share of the blank
    cells that are right.
    """
    marks, shape = _marks(puzzles, answers, extract=extract, threads=threads, progress=progress)
    scores = [mark.credit or 0.0 for mark in marks]
    if shape is None:
        return scores
    if shape == () and isinstance(puzzles, str):
        return scores[0]

    import numpy as np

    return np.array(scores, dtype=np.float64).reshape(shape)


def _marks(puzzles: Any, answers: Any, **options: Any) -> tuple[list[Mark], tuple[int, ...] | None]:
    """The marks and their shape: () for one, None for a list, and any other for an array."""
    batch = [puzzles] if isinstance(puzzles, str) else _grids.grids(puzzles)
    shape = batch.batch if isinstance(batch, _grids.Array) else () if isinstance(puzzles, str) else None
    texts = _grids.texts(batch)
    if shape == ():
        answers, is_several = _grids.answers_to(texts[0], answers)
        texts *= len(answers)
        if is_several:
            shape = None if isinstance(puzzles, str) else (len(answers),)
    elif getattr(answers, "ndim", 1) > 1:
        found = _grids.grids(answers, "answers")
        answers = found.texts() if isinstance(found, _grids.Array) else found
    marks: list[Mark] = _game.check(texts, answers, **options)
    return marks, shape


def explain(puzzle: str | NDArray[Any], *, timeout: float | None = None) -> list[Step]:
    """The steps by which a person would solve a 9x9 puzzle that has one solution."""
    text, listener = _grids.one(puzzle), Listener(False)
    _native.sudoku_explain(text, {"timeout": timeout}, listener)
    return [Step(text, *row) for row in listener.table()]


def hint(
    puzzle: str | NDArray[Any], position: str | NDArray[Any] | None = None, *, timeout: float | None = None
) -> Hint:
    """The next digit and the reasoning for it, or the mistakes in the `position` that a player has reached."""
    text = _grids.one(puzzle)
    reached = text if position is None else _grids.one(position)
    found = json.loads(_native.sudoku_hint(text, reached, {"timeout": timeout}, Listener(False)))
    return Hint(**{**found, "stages": tuple(stage["text"] for stage in found["stages"])})


def solutions(puzzle: str | NDArray[Any], *, limit: int = 1000, timeout: float | None = None) -> list[str]:
    """The solutions of one puzzle, up to `limit` of them."""
    return _native.sudoku_solutions(_grids.one(puzzle), {"limit": limit, "timeout": timeout}, Listener(False))


def generate(
    count: int = 1,
    *,
    seed: int | None = None,
    size: int | None = None,
    order: int | None = None,
    grade: str | None = None,
    level: str | None = None,
    rating: float | str | tuple[float | None, float | None] | None = None,
    technique: str | None = None,
    clues: int | str | range | tuple[int | None, int | None] | None = None,
    symmetry: str | None = None,
    minimal: bool = False,
    threads: int | None = None,
    progress: Watcher = None,
) -> list[Puzzle]:
    """Makes puzzles with one solution: the very ones that `puzzledb generate` stores for this seed and options.

    `size` is the side of the grid, from 4 to 25, or `order` that of a square box. `rating` and `clues` take a value
    or a pair, as in `(4.5, 6)`.
    Without a seed the puzzles are new each time. Different options give unrelated puzzles, even with one seed.
    """
    options: dict[str, Any] = {"order": order, "grade": grade, "level": level, "rating": rating, "clues": clues}
    options.update(size=size, technique=technique, symmetry=symmetry, minimal=minimal)
    made = _game.generate(count, seed=seed, threads=threads, progress=progress, **options)
    return [Puzzle(columns["puzzle"]) for columns in made]


def read(file: File, **options: Any) -> list[Puzzle]:
    """The puzzles of any file that `Database.import_files` reads, with the same options."""
    return [Puzzle(columns["puzzle"]) for columns in _game.read(file, **options)]


def draw(puzzle: str | NDArray[Any] | Answer | Step, **options: Option) -> Picture:
    """Draws a puzzle, an `Answer` on its puzzle, or a `Step`."""
    if isinstance(puzzle, Step):
        return Picture(*_native.sudoku_step_picture(puzzle.puzzle, puzzle.step, Listener(False)))
    if isinstance(puzzle, Answer):
        solved = _game.solve(puzzle.puzzle) if puzzle.solution else puzzle.puzzle
        return _game.draw(solved, **options)
    return _game.draw(_grids.one(puzzle), **options)
