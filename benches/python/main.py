"""The Python package beside the Rust calls that it wraps, and beside `pandas.read_sql`.

    python benches/python/main.py PUZZLES [--count N] [--rounds N] [--rust COMMAND]

PUZZLES has a 9x9 Sudoku at the start of each line. Both sides take turns, and each is credited with its best round.
docs/benchmarks.md has the method.
"""

import argparse
import contextlib
import itertools
import re
import shlex
import sqlite3
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd

import puzzledb
from puzzledb import sudoku

T = TypeVar("T")

QUERIES = {
    "five columns": "SELECT id, puzzle, solution, grade, seconds FROM sudoku_result",
    "every column": "SELECT * FROM sudoku_result",
}


def timed(work: Callable[..., T], *arguments: Any) -> tuple[T, float]:
    """What a call returns, and its seconds."""
    start = time.perf_counter()
    value = work(*arguments)
    return value, time.perf_counter() - start


def one_at_a_time(puzzles: list[str]) -> int:
    """The solutions of them all."""
    solve, count = sudoku.solve, 0
    for puzzle in puzzles:
        count += solve(puzzle).count or 0
    return count


def calls(puzzles: list[str], rust: list[str], rounds: int) -> None:
    """Single calls and batches, on one thread."""
    cells = np.frombuffer("".join(puzzles).replace(".", "0").encode(), np.uint8).reshape(-1, 81) - ord("0")
    times = []
    for _ in range(rounds):
        printed = subprocess.run(rust, check=True, stdout=subprocess.PIPE, text=True).stdout
        rust_single, rust_parts, rust_batch, expected = map(float, printed.split()[-4:])
        count, single = timed(one_at_a_time, puzzles)
        answers, batch = timed(lambda: sudoku.solve(cells, threads=1, progress=False))
        assert count == answers.counts.sum() == expected
        times.append([rust_single, single, rust_parts, rust_batch, batch])
    rust_single, single, rust_parts, rust_batch, batch = np.min(times, axis=0) * 1e6 / len(puzzles)
    print(f"a call:  Rust {rust_single:.2f} us, Python {single:.2f} us, {single - rust_single:.2f} us more")
    print(f"a batch: NumPy {batch:.3f} us a puzzle")
    print(f"  Rust in one call {rust_batch:.3f} us, {batch / rust_batch:.2f} times")
    print(f"  Rust in parts, keeping no answer {rust_parts:.3f} us, {batch / rust_parts:.2f} times")


def frames(puzzles: list[str], rounds: int) -> None:
    """A result as a DataFrame."""
    with tempfile.TemporaryDirectory() as folder:
        db = puzzledb.Database(Path(folder, "puzzles.db"), progress=False)
        db.import_rows("sudoku", pd.DataFrame({"puzzle": puzzles}))
        db.solve()
        for name, sql in QUERIES.items():
            times = []
            for _ in range(rounds):
                ours, seconds = timed(lambda sql: db.sql(sql).to_pandas(), sql)
                with contextlib.closing(sqlite3.connect(db.path)) as connection:
                    theirs, their_seconds = timed(lambda sql, it: pd.read_sql(str(sql), it), sql, connection)
                assert ours.shape == theirs.shape and ours.solution.equals(theirs.solution)
                times.append([seconds, their_seconds])
                del ours, theirs
            best, their_best = np.min(times, axis=0)
            print(f"{name}: to_pandas {best:.2f} s, read_sql {their_best:.2f} s, {their_best / best:.2f} times as fast")


def main() -> None:
    """Runs both comparisons."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("--count", type=int, default=1_000_000, help="the puzzles are repeated up to so many")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--rust", default="cargo bench --quiet --bench sudoku --", help="the Sudoku benchmark")
    options = parser.parse_args()
    found = re.findall(r"^[0-9.]{81}", options.puzzles.read_text(encoding="utf-8"), re.MULTILINE)
    puzzles = list(itertools.islice(itertools.cycle(found), max(options.count, len(found))))
    rust = [*shlex.split(options.rust), "calls", "--at-least", str(options.count), str(options.puzzles.resolve())]
    calls(puzzles, rust, options.rounds)
    frames(puzzles, options.rounds)


if __name__ == "__main__":
    main()
