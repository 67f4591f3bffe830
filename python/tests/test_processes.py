"""Ctrl-C, threads, forks, and another copy of SQLite."""

import multiprocessing
import os
import signal
import sqlite3
import subprocess
import sys
import threading
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import puzzledb
from puzzledb import _helper, sudoku

ENDLESS = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT max(x) FROM n"

LONG_CALLS = {
    "strings": lambda db: sudoku.solve("." * 81, max_solutions=10**15),
    "array": lambda db: sudoku.solve([[0] * 81] * 64, max_solutions=10**15),
    "game": lambda db: puzzledb.queens.solve(24, method="count"),
    "generate": lambda db: sudoku.generate(10**9, minimal=True),
    "sql": lambda db: db.sql(ENDLESS),
    "solve": lambda db: (db.import_rows("queens", [{"n": 24}]), db.solve(method="count")),
}


@pytest.fixture
def ctrl_c():
    """A shell starts a background job with Ctrl-C ignored. Python leaves it so, and its children inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("ctrl_c")
@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_stops_a_long_call(name, db):
    # The timer's thread can send it only if the call has released the GIL.
    threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        LONG_CALLS[name](db)
    assert db.sql("SELECT count(*) FROM queens_result").rows == [(0,)]
    assert os.listdir() == ["puzzles.db"]


def test_progress_is_reported_and_can_call_a_job_off(db, puzzles):
    seen = []
    sudoku.rate(puzzles, progress=seen.append)
    assert seen[-1] == puzzledb.Progress("rating", 100, 100, "")

    def enough(progress):
        if progress.done >= 20:
            raise TimeoutError

    db.import_rows("queens", [{"n": 4}] * 20 + [{"n": 24}])
    db.progress = enough
    with pytest.raises(TimeoutError):
        db.solve(method="count")
    assert db.sets()[0].statuses["solved"] == 20


def work(task):
    db, puzzle = task
    return db.sql("SELECT sudoku_solve(:p)", {"p": puzzle}).rows[0][0], sudoku.solve([puzzle] * 40).solutions[0]


@pytest.mark.parametrize("method", ["fork", "spawn", "threads"])
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_workers(method, db, puzzles):
    tasks = [(db, puzzle) for puzzle in puzzles[:12]]
    expected = [work(task) for task in tasks]
    with ThreadPoolExecutor(3) if method == "threads" else multiprocessing.get_context(method).Pool(3) as pool:
        assert list(pool.map(work, tasks)) == expected
    assert work(tasks[0]) == (sudoku.solve(puzzles[0]).solution,) * 2


def can_write_from_outside():
    code = "import sqlite3; sqlite3.connect('puzzles.db', timeout=0).execute('BEGIN IMMEDIATE')"
    return subprocess.run([sys.executable, "-c", code], capture_output=True, check=False).returncode == 0


def test_our_jobs_leave_the_locks_of_sqlite3_alone_and_respect_them(db):
    connection = sqlite3.connect(db.path)
    connection.execute("INSERT INTO queens_position (n) VALUES (5)")
    assert puzzledb.Database(db.path).count() == 0
    assert not can_write_from_outside()
    with pytest.raises(puzzledb.Error):
        db.sql("INSERT INTO queens_position (n) VALUES (6)", write=True, timeout=0.2)
    connection.commit()
    assert can_write_from_outside()
    assert db.solve()[0].statuses["solved"] == 1
    assert connection.execute("SELECT n FROM queens_result").fetchall() == [(5,)]
    connection.close()


def test_closing_sqlite3_leaves_our_locks_alone(db):
    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(db.sql, f"INSERT INTO queens_position (n) VALUES (5); {ENDLESS}", write=True, timeout=3)
        while not Path("puzzles.db-journal").exists() and not writing.done():
            time.sleep(0.01)
        connection = sqlite3.connect(db.path, timeout=0)
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            connection.execute("BEGIN IMMEDIATE")
        connection.close()
        assert not can_write_from_outside()
        assert isinstance(writing.exception(), puzzledb.Error)
    assert db.count() == 0


def test_both_write_at_once_and_nothing_is_lost(db):
    def by_sqlite3():
        for _ in range(40):
            connection = sqlite3.connect(db.path, timeout=60)
            with connection:
                connection.execute("INSERT INTO queens_position (n) VALUES (5)")
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(by_sqlite3)
        for seed in range(5):
            db.generate("sudoku", 50, seed=seed)
            db.solve("sudoku")
        other.result()
    assert (db.count("queens"), db.verify().results) == (40, 250)
    assert db.sql("PRAGMA integrity_check").rows == [("ok",)]


def test_a_helper_that_dies_is_an_error_and_is_replaced(db):
    threading.Timer(0.3, _helper._idle[-1].process.kill).start()
    with pytest.raises(puzzledb.Error, match="helper process ended"):
        db.sql(ENDLESS)
    assert db.count() == 0


def test_a_helper_ends_with_its_caller(db):
    write = f"INSERT INTO queens_position (n) VALUES (5); {ENDLESS}"
    caller = subprocess.Popen(
        [sys.executable, "-c", f"import puzzledb; puzzledb.Database().sql({write!r}, write=True)"]
    )
    while not Path("puzzles.db-journal").exists() and caller.poll() is None:
        time.sleep(0.01)
    caller.kill()
    assert caller.wait() == -signal.SIGKILL
    assert db.sql("INSERT INTO queens_position (n) VALUES (6)", write=True, timeout=30).changed == db.count() == 1


@pytest.mark.usefixtures("ctrl_c")
def test_serving():
    code = "import puzzledb; puzzledb.Database().serve(port=0, open=False)"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as caller:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(caller.stdout.readline().decode().strip()) as page:
            assert b"puzzledb" in page.read()
        caller.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in caller.communicate()[1]
