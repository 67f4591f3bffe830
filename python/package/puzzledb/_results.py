"""What jobs return. Later releases may add fields."""

from __future__ import annotations

from dataclasses import dataclass

from ._table import Table


@dataclass(frozen=True, slots=True, kw_only=True)
class Imported:
    """What became of a set."""

    set: str
    added: int
    already_there: int
    """Puzzles not added because the set held them already."""
    updated: int
    """Those of them that took another name or other columns."""
    removed: int
    """Puzzles removed to make way."""
    attempts_removed: int
    """The attempts at those."""
    is_reordered: bool
    """Whether the puzzles that it kept are in another order."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Subset(Imported):
    """What a subset took and left."""

    excluded: int
    """Puzzles left out because an excluded set holds them."""
    copies: int
    """Puzzles left out as copies of earlier ones."""


@dataclass(frozen=True, slots=True, kw_only=True)
class DatasetSplit:
    """What became of one set in a data set."""

    set: str
    split: str
    """The name that `datasets` knows it by."""
    tasks: int
    left_out: int
    """Puzzles that made no task."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Refusal:
    """A row that was skipped."""

    file: str
    line: int
    column: int | None
    reason: str
    row: str
    """The row as it was written."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Solved:
    """What a run of one kind's solver stored."""

    kind: str
    method: str
    options: str
    """The method's options as JSON, as in the result views."""
    statuses: dict[str, int]
    """How many puzzles got each status."""
    changed: int
    """Puzzles that were edited or removed meanwhile, so that nothing was stored for them."""
    seconds: float


@dataclass(frozen=True, slots=True, kw_only=True)
class SetSummary:
    """A set."""

    name: str
    kind: str
    puzzles: int
    pending: int
    """How many have no result."""
    statuses: dict[str, int]
    """How many have each status as their best."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Mark:
    """The judgement of one answer."""

    verdict: str
    """`correct`; `legal` if it follows the rules but is not the best, or not known to be; or `wrong`."""
    detail: str
    """Why, or the answer's first fault."""
    malformed: bool
    """Whether it could not be read as an answer at all."""
    credit: float | None
    """How much of a correct answer it is, from 0 to 1; None if what is correct is not known."""
    extracted: str | None
    """The answer that was found in the reply, if one was looked for."""
    id: int | None = None
    """The puzzle's id, if it is a stored one."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Marked:
    """How many answers got each verdict."""

    correct: int
    legal: int
    wrong: int
    unmarked: int
    """Answers whose puzzle could not be found or judged, and rows that could not be read."""
    malformed: int
    """Those of the wrong ones that could not be read as answers."""
    saved: int
    """Answers that were kept as attempts, and were not there already."""
    not_dealt: int
    """Answers that were kept without a mark, since their puzzle was not dealt to their player."""
    table: Table
    """A row for each answer; or if they were saved, for each player."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Problem:
    """Something wrong with a stored puzzle or result."""

    kind: str
    id: int
    method: str | None
    fault: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Verified:
    """What checking the stored results found."""

    results: int
    problems: list[Problem]
    confirmed: int
    """Claims that a deep check proved again."""
    beyond_budget: int
    """Claims that it could neither prove nor refute in time. They are not problems."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Ratings:
    """What rating stored, and why some puzzles have no rating."""

    stored: int
    """How many this run rated."""
    rated: int
    """How many have a rating, from this run or an earlier one."""
    out_of_budget: int
    changed: int
    no_solution: int
    several_solutions: int
    complete: int
    other_sizes: int
    ill_formed: int
    seconds: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Forms:
    """The least forms of some Sudokus."""

    stored: int
    """How many this run stored."""
    puzzles: int
    """How many of the puzzles have one."""
    distinct: int
    others: int
    """How many have none, because they are not 9x9."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Query:
    """A stored query."""

    name: str
    summary: str
    parameters: list[str]
    sql: str
    built_in: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Comparison:
    """How a query's rows compare with a reference's."""

    rows: int
    difference: str | None
    """None if they match."""


@dataclass(frozen=True, slots=True, kw_only=True)
class UserTable:
    """A table of your own."""

    name: str
    columns: dict[str, str]
    """The declared type of each."""
    rows: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Lexicon:
    """A list of words for Boggle."""

    name: str
    word_count: int
    qu: bool
    """Whether a Q tile reads QU."""
    source: str
    shortest: int
    letters: str | None
    """The letters that do not simply lose their accents."""


@dataclass(frozen=True, slots=True, kw_only=True)
class BestBoard:
    """A Boggle board that a search has stored."""

    id: int
    set_name: str
    board: str
    lexicon: str
    word_count: int
    score: int
    proved: bool
    """Whether a proof was finished: no board is better, or the list is complete."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ShardFile:
    """A database for another machine to solve."""

    path: str
    puzzles: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Merged:
    """What a shard brought home."""

    results: int
    known: int
    """Results that the database had already, or had better."""
    pieces: int
    """Pieces of long jobs."""
    skipped: int
    """Puzzles whose results were left behind."""
    unsolved: int
    derived: int
    """Puzzles for which something derived, such as a rating, came home."""
