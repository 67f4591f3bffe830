"""The baseline: what a user would write to import, solve and export a Sudoku file.

usage: script.py LIBTDOKU DATABASE INPUT OUTPUT
"""

import csv
import ctypes
import sqlite3
import sys
from collections.abc import Iterator


def main(library: str, database: str, source: str, target: str) -> None:
    solver = ctypes.CDLL(library).TdokuSolverDpllTriadSimd
    solver.restype = ctypes.c_size_t
    solver.argtypes = [
        ctypes.c_char_p,
        ctypes.c_size_t,
        ctypes.c_uint32,
        ctypes.c_char_p,
        ctypes.c_void_p,
    ]
    db = sqlite3.connect(database)
    db.execute("CREATE TABLE puzzle (id INTEGER PRIMARY KEY, puzzle TEXT, given TEXT)")
    db.execute("CREATE TABLE result (id INTEGER PRIMARY KEY, solution TEXT, count INTEGER)")

    with open(source, newline="") as file:
        rows = csv.reader(file)
        next(rows)
        db.executemany("INSERT INTO puzzle (puzzle, given) VALUES (?, ?)", rows)
    db.commit()

    def results() -> Iterator[tuple[int, str, int]]:
        solution = ctypes.create_string_buffer(82)
        guesses = ctypes.byref(ctypes.c_size_t())
        for number, puzzle in db.execute("SELECT id, puzzle FROM puzzle"):
            # One solution is enough here, though puzzledb also proves it unique and grades it.
            count = solver(puzzle.replace("0", ".").encode(), 1, 0, solution, guesses)
            yield number, solution.value.decode(), count

    db.executemany("INSERT INTO result VALUES (?, ?, ?)", results())
    db.commit()

    with open(target, "w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["puzzle", "given", "solution", "count", "given_ok"])
        writer.writerows(
            db.execute(
                "SELECT puzzle, given, solution, count, given = solution"
                " FROM puzzle JOIN result USING (id)"
            )
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
