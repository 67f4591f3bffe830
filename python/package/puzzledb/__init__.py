"""A SQLite puzzle database with fast solvers for Rockse, Sudoku, Boggle, N-Queens and Halma.

`Database` has the jobs of the `puzzledb` command. The modules `rockse`, `sudoku`, `boggle`, `queens`,
`halma` and `variant` solve, check, generate and draw with no database. `tasks` and `reward` train a model on them.

>>> import puzzledb
>>> puzzledb.queens.solve(8, method="count").solution_count
92
"""

from . import _native, boggle, halma, queens, rockse, sqlite, sudoku, variant
from ._database import Database
from ._errors import DatabaseError, Error, FileError, InputError, UsageError
from ._game import answer
from ._listener import Progress
from ._puzzle import Answer, Picture, Puzzle
from ._results import (
    BestBoard,
    Comparison,
    DatasetSplit,
    Forms,
    Imported,
    Lexicon,
    Mark,
    Marked,
    Merged,
    Problem,
    Query,
    Ratings,
    Refusal,
    SetSummary,
    ShardFile,
    Solved,
    Subset,
    UserTable,
    Verified,
)
from ._table import Table
from ._tasks import compute_score, reward, tasks

__version__ = _native.VERSION

__all__ = [
    "Answer", "BestBoard", "Comparison", "Database", "DatabaseError", "DatasetSplit", "Error", "FileError", "Forms",
    "Imported", "InputError", "Lexicon", "Mark", "Marked", "Merged", "Picture", "Problem", "Progress",
    "Puzzle", "Query", "Ratings", "Refusal", "SetSummary", "ShardFile", "Solved", "Subset", "Table",
    "UsageError", "UserTable", "Verified", "answer", "boggle", "compute_score", "halma", "queens", "reward",
    "rockse", "sqlite", "sudoku", "tasks", "variant",
]  # fmt: skip
