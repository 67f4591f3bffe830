"""Builds a leak-free data set of Sudoku tasks, loads it in Hugging Face `datasets`, and rewards a model's replies.

    pip install datasets
    python dataset.py FOLDER [FILE...]

The files hold your own puzzles, in any format that puzzledb imports. Without them it makes some.
"""

import sys
from pathlib import Path
from typing import Any

import datasets

import puzzledb
from puzzledb import sudoku


def build(db: puzzledb.Database, files: list[str], folder: Path) -> None:
    """Writes the data set. It is safe to run again."""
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
    db.split("clean", {"train": 0.8, "test": 0.2}, stratify="level", seed=1)
    db.dataset(["train", "test"], folder, traces=True)


def model(task: dict[str, Any]) -> str:
    """Stands in for a real one, which would see only the prompt: it works out the easier puzzles, and else gives up."""
    return str(task["trace"]) if task["level"] in ("easy", "medium") else "I give up."


def main(folder: Path, files: list[str]) -> None:
    """Builds, loads and scores."""
    folder.mkdir(parents=True, exist_ok=True)
    build(puzzledb.Database(folder / "puzzles.db"), files, folder / "tasks")
    data = datasets.load_dataset(str(folder / "tasks"), cache_dir=str(folder / "cache"))
    test = data["test"]
    rewards = puzzledb.reward([model(task) for task in test], **test.to_dict())
    print(f"{len(data['train'])} to train on, {len(test)} to test; mean reward {sum(rewards) / len(rewards):.3f}")
    print(test.add_column("reward", rewards).to_pandas().groupby("level")["reward"].agg(["count", "mean"]))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
