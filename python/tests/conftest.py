import subprocess
import sysconfig
from pathlib import Path

import pytest

import puzzledb


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def db():
    return puzzledb.Database("puzzles.db")


@pytest.fixture
def demo(db):
    db.demo()
    return db


@pytest.fixture(scope="session")
def puzzles():
    return puzzledb.sudoku.generate(100, seed=1)


@pytest.fixture
def command():
    """Runs the installed `puzzledb` command."""
    program = Path(sysconfig.get_path("scripts"), "puzzledb")
    return lambda *words, **options: subprocess.run(
        [program, *words], capture_output=True, text=True, check=False, **options
    )
