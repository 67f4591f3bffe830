"""Builds a rated, leak-free Sudoku data set, loads it in Hugging Face `datasets`, and rewards a model's replies.

    pip install datasets
    python dataset.py FOLDER [FILE...]

The files hold your own puzzles, in any format that puzzledb imports. Without them it makes some.
"""

import sys
from pathlib import Path

import datasets

import puzzledb
from puzzledb import sudoku

PARTS = {"train": 0.8, "test": 0.2}


def build(db: puzzledb.Database, files: list[str], folder: Path) -> dict[str, str]:
    """Writes a Parquet file for each part, and returns their names. It is safe to run again."""
    if files:
        db.import_files("sudoku", files, set="raw")
    else:
        # As in real sources, some are copies in disguise.
        made = sudoku.generate(400, seed=1, minimal=True)
        db.import_rows("sudoku", [*made, *sudoku.disguise(made[:100], seed=2)], set="raw")
    db.solve(set="raw")
    clean = db.subset("sudoku", "clean", set="raw", where="solution_count = 1", distinct=True)
    print(f"left out {clean.copies} copies in disguise")
    db.rate(set="clean")
    db.split("clean", PARTS, stratify="level", seed=1)
    assert not db.query("sudoku-leaks", a="train", b="test").rows

    paths = {part: str(folder / f"{part}.parquet") for part in PARTS}
    for part, path in paths.items():
        db.export(set=part, columns=["id", "puzzle", "result_solution AS solution", "rating", "level"], output=path)
    return paths


def reward(completions: list[str], puzzle: list[str], **_: object) -> list[float]:
    """From 0 to 1 for each reply. A trainer passes the data set's columns by name."""
    return sudoku.score(puzzle, completions, extract=True)


def model(puzzle: str, solution: str, rating: float) -> str:
    """Stands in for a real one: it solves easy puzzles, guesses a row of the next, and then gives up."""
    if rating > 4.4:
        return f"I cannot finish {puzzle}."
    return f"<answer>{solution if rating <= 2.5 else '123456789' + solution[9:]}</answer>"


def main(folder: Path, files: list[str]) -> None:
    """Builds, loads and scores."""
    folder.mkdir(parents=True, exist_ok=True)
    db = puzzledb.Database(folder / "puzzles.db")
    data = datasets.load_dataset("parquet", data_files=build(db, files, folder), cache_dir=str(folder / "cache"))
    test = data["test"].map(lambda row: {"response": model(row["puzzle"], row["solution"], row["rating"])})
    rewards = reward(list(test["response"]), puzzle=list(test["puzzle"]))
    print(f"{len(data['train'])} to train on, {len(test)} to test; mean reward {sum(rewards) / len(rewards):.3f}")

    db.check_answers("sudoku", test.select_columns(["id", "response"]), extract=True, save="stand-in")
    print(db.query("sudoku-players-by-level", set="test").to_pandas().to_string(index=False))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
