"""Making Sudoku tasks and scoring replies to them, beside reasoning-gym.

    python benches/python/tasks.py [--rounds N] [--seconds S]

Both sides have one thread and take turns, and each is credited with its best round. docs/benchmarks.md has the method.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import reasoning_gym
from reasoning_gym.utils import extract_answer

import puzzledb

CLUES = (50, 40, 30, 25)
BATCH = 256
THOUGHT = "<think>" + "Row 3 lacks a 7, and only column 5 can take it, so r3c5 is 7.\n" * 32 + "</think>\n"
FORMS = {
    "the grid alone": "{}",
    "a sentence and a tag": "Here is the finished grid.\n<answer>\n{}\n</answer>",
    "2 kB of thinking and a tag": THOUGHT + "<answer>\n{}\n</answer>",
    "a tag and then a sentence": "<answer>\n{}\n</answer>\nEach row, column and box is complete.",
    "a tag and then a code block": "<answer>\n{}\n</answer>\n```\nDone.\n```",
}


def race(sides: list[Callable[[], list[Any]]], rounds: int) -> list[float]:
    """Each side's microseconds for an item of the list that it gives."""

    def timed(side: Callable[[], list[Any]]) -> float:
        start = time.perf_counter()
        count = len(side())
        return (time.perf_counter() - start) * 1e6 / count

    return [min(times) for times in zip(*([timed(side) for side in sides] for _ in range(rounds)), strict=True)]


def gym(clues: int, size: int) -> Any:
    return reasoning_gym.create_dataset("sudoku", min_empty=81 - clues, max_empty=81 - clues, size=size, seed=1)


def making(clues: int, rounds: int, seconds: float) -> None:
    """reasoning-gym makes as many as it can in the time, and may stop short of the blanks that it is asked for."""
    data, given = gym(clues, 10**6), list[int]()

    def theirs() -> list[int]:
        given.clear()
        end = time.perf_counter() + seconds
        while time.perf_counter() < end:
            given.append(81 - data[len(given)]["metadata"]["num_empty"])
        return given

    ours = partial(puzzledb.tasks, "sudoku", 2000, clues=clues, seed=1, threads=1, progress=False)
    own, other = race([ours, theirs], rounds)
    print(f"| {clues} | {own:.0f} | {other:,.0f} | {other / own:,.0f} |  ({len(given)} of theirs)")


def spoilt(grid: str) -> str:
    """With its last two digits swapped."""
    return grid[:-3] + grid[-3:][::-1]


def scoring(rounds: int) -> None:
    """Both score the same replies to reasoning-gym's own puzzles. It is given a bare grid as it is."""
    data = gym(40, BATCH)
    entries = list(data)
    puzzles = ["".join(str(cell) for row in entry["metadata"]["puzzle"] for cell in row) for entry in entries]
    answers = [entry["answer"] for entry in entries]

    def theirs(replies: list[str], is_bare: bool) -> list[float]:
        found = replies if is_bare else map(extract_answer, replies)
        return list(map(data.score_answer, found, entries))

    def singly(replies: list[str]) -> list[float]:
        rows = zip(replies, puzzles, answers, strict=True)
        return [puzzledb.compute_score("sudoku", reply, answer, {"puzzle": puzzle}) for reply, puzzle, answer in rows]

    for name, form in FORMS.items():
        for is_right in (True, False):
            replies = [form.format(answer if is_right else spoilt(answer)) for answer in answers]
            sides: list[Callable[[], list[float]]] = [
                partial(puzzledb.reward, replies, kind="sudoku", puzzle=puzzles, answer=answers),
                partial(singly, replies),
                partial(theirs, replies, form == "{}"),
            ]
            assert all(statistics.mean(score == 1 for score in side()) == is_right for side in sides)
            own, single, other = race(sides, 40 * rounds)
            verdict = "right" if is_right else "wrong"
            print(f"| {name} | {verdict} | {own:.2f} | {other:.1f} | {other / own:.1f} | {single:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=3, help="for reasoning-gym to make puzzles, in each round")
    arguments = parser.parse_args()
    print("| clues | puzzledb | reasoning-gym | times as fast |")
    for clues in CLUES:
        making(clues, arguments.rounds, arguments.seconds)
    print("\n| reply | answer | reward | reasoning-gym | times as fast | compute_score |")
    scoring(arguments.rounds)


if __name__ == "__main__":
    main()
