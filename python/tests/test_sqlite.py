"""The extension in Python's own sqlite3, and the plugins for Datasette and sqlite-utils."""

import asyncio
import base64
import re
import sqlite3
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import puzzledb

PAPER = "12..6.9...49...2..5..29.43.7....2.18.3.716.2.91.5....6.78.54..3..3...67...1.2..54"
SCRIPTS = Path(sys.executable).parent


@pytest.fixture
def connection():
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    puzzledb.sqlite.load(connection)
    yield connection
    connection.close()


@pytest.fixture
def demo(tmp_path):
    subprocess.run([SCRIPTS / "puzzledb", "--db", tmp_path / "demo.db", "demo"], check=True, capture_output=True)
    return tmp_path / "demo.db"


def test_a_connection_gets_the_functions_and_can_load_nothing_else(connection):
    [(solution, matches)] = connection.execute("SELECT sudoku_solve(?), 'abc' REGEXP 'b+c$'", [PAPER])
    assert (solution, matches) == (puzzledb.sudoku.solve(PAPER).solution, 1)
    with pytest.raises(sqlite3.OperationalError, match="found 3 cells"):
        connection.execute("SELECT sudoku_solve('123')")
    with pytest.raises(sqlite3.OperationalError, match="not authorized"):
        connection.execute("SELECT load_extension('other')")


def test_a_python_that_cannot_load_is_told_so():
    with pytest.raises(puzzledb.UsageError, match="cannot load extensions"):
        puzzledb.sqlite.load(object())


@pytest.mark.parametrize("call", ["queens_count(26, '')", "count(*) FROM queens_solutions(26, '')"])
def test_interrupt_stops_a_search(connection, call):
    connection.execute("SELECT puzzledb_timeout(1e9)").fetchall()
    done = threading.Event()

    def interrupt():
        while not done.wait(0.1):
            connection.interrupt()

    thread = threading.Thread(target=interrupt)
    thread.start()
    with pytest.raises(sqlite3.OperationalError, match="interrupted"):
        connection.execute(f"SELECT {call}").fetchall()
    done.set()
    thread.join()
    assert connection.execute("SELECT queens_count(8, '')").fetchall() == [(92,)]


def test_a_cursor_may_wait_longer_than_the_budget(connection):
    connection.execute("SELECT puzzledb_timeout(1)").fetchall()
    rows = connection.execute("SELECT solution FROM queens_solutions(8, '')")
    first = rows.fetchmany(5)
    threading.Event().wait(1.1)
    assert len({*first, *rows}) == 92


def test_sqlite_utils_has_the_functions(demo):
    sql = "SELECT count(DISTINCT puzzle) > 20, queens_count(6, '') FROM puzzle_key"
    run = [SCRIPTS / "sqlite-utils", demo, sql, "--csv", "--no-headers"]
    assert subprocess.run(run, check=True, capture_output=True, text=True).stdout.strip() == "1,4"


def pages(file, *paths):
    from datasette.app import Datasette

    async def get():
        datasette = Datasette([str(file)])
        return [await datasette.client.get(f"/{file.stem}{path}") for path in paths]

    return asyncio.run(get())


def pictures(page):
    return [base64.b64decode(data) for data in re.findall(r'svg\+xml;base64,([^"]*)"', page.text)]


def test_datasette_shows_pictures_and_runs_stored_queries(demo):
    with sqlite3.connect(demo) as db:
        db.execute("INSERT INTO saved_query (name, sql) VALUES ('mine', '-- <b>Two</b>\nSELECT 2 AS n')")
        db.execute("INSERT INTO saved_query (name, sql) VALUES ('typed', 'SELECT 1 WHERE 2 > :n')")
        db.execute("UPDATE Grille SET nom = '<i>x</i>' WHERE id_grille = 1")
    views = ["Grille", "sudoku_grid", "boggle_board", "queens_position", "halma_result", "variant_grid", "puzzle"]
    for page in pages(demo, *(f"/{view}?_size=2" for view in views)):
        assert [picture[:4] for picture in pictures(page)] == [b"<svg"] * 2, page.url
        assert "<i>x" not in page.text
    index, path, mine, hostile = pages(
        demo, "", "/rockse-path.json?id0=1", "/mine.json", "?sql=SELECT '<svg onload=\"alert(1)\"/>'"
    )
    assert "sudoku-leaks" in index.text and "<b>Two" not in index.text and "/demo/typed" not in index.text
    assert (path.json()["rows"][-1][-1], mine.json()["rows"]) == (-7, [[2]])
    assert "<svg onload" not in hostile.text


def test_a_visitor_to_datasette_keeps_to_its_limits(demo):
    raised, endless = pages(
        demo, ".json?sql=SELECT puzzledb_memory(1e9), puzzledb_memory()", ".json?sql=SELECT queens_count(26, '')"
    )
    assert raised.json()["rows"] == [[500, 500]]
    assert "took too long" in endless.text


def test_datasette_leaves_other_files_as_they_are(tmp_path):
    with sqlite3.connect(tmp_path / "other.db") as db:
        db.executescript("CREATE TABLE exam_result (id, mark); INSERT INTO exam_result VALUES (1, 12)")
    index, table = pages(tmp_path / "other.db", "", "/exam_result")
    assert (table.status_code, pictures(table), "sudoku-leaks" in index.text) == (200, [], False)
