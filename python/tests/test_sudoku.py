import pickle
import random

import numpy as np
import pandas as pd
import pytest

import puzzledb
from puzzledb import sudoku

CLASHING = "11" + "." * 79
EMPTY = "." * 81


def as_array(texts):
    return np.array([[int(cell) for cell in text.replace(".", "0")] for text in texts], np.uint8)


def is_solution(puzzle, grid):
    grid, puzzle = np.reshape(grid, (9, 9)), np.reshape(puzzle, (9, 9))
    houses = [*grid, *grid.T, *grid.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)]
    return all(sorted(house) == list(range(1, 10)) for house in houses) and (grid == puzzle)[puzzle > 0].all()


def test_strings_arrays_and_single_calls_agree(puzzles):
    texts = [*puzzles, CLASHING, EMPTY]
    cells, listed = as_array(texts), sudoku.solve(texts)
    assert listed.counts == [1] * 100 + [0, 2]
    assert listed.count_is_exact == [True] * 101 + [False]
    assert [sudoku.solve(text).solution for text in texts] == listed.solutions
    assert [sudoku.solve(text).grade for text in texts] == listed.grades
    assert all(map(is_solution, cells[:100], as_array(listed.solutions[:100])))
    expected = as_array([text or EMPTY for text in listed.solutions])
    for given in [cells, cells.astype(np.int64), cells.astype(float), np.asfortranarray(cells), cells.tolist()]:
        found = sudoku.solve(given, threads=3)
        assert (found.solutions == expected).all()
        assert found.counts.tolist() == listed.counts
        assert found.grades.tolist() == listed.grades
        assert found.count_is_exact.tolist() == listed.count_is_exact
    assert sudoku.solve(cells.reshape(-1, 9, 9)).solutions.shape == (102, 9, 9)
    assert sudoku.solve(cells[0].reshape(9, 9)).counts == 1
    assert sudoku.solve(cells[:0]).solutions.shape == (0, 81)
    for given in [pd.Series(texts), np.array(texts), iter(texts)]:
        assert sudoku.solve(given).solutions == listed.solutions


def test_a_timeout_is_no_proof():
    answer = sudoku.solve(EMPTY, max_solutions=10**15, timeout=0.05)
    assert (answer.status, answer.count_is_exact) == ("solved", False)
    assert sudoku.solve("." * 625, timeout=1e-9).status == "out_of_budget"
    assert sudoku.solve(np.zeros((1, 625), int), timeout=1e-9).counts.tolist() == [-1]
    assert sudoku.solve(CLASHING).status == "unsolvable"


def test_other_sizes():
    for order in [2, 4]:
        (puzzle,) = sudoku.generate(seed=1, order=order)
        cells = np.array([int(cell, 26) for cell in puzzle.replace(".", "0")]).reshape(order**2, -1)
        solution = sudoku.solve(cells).solutions
        assert [int(cell, 26) for cell in sudoku.solve(puzzle).solution] == solution.ravel().tolist()
        assert sudoku.score(cells, solution) == 1
        assert sudoku.solve(sudoku.disguise(cells)).counts == 1


def test_ratings_are_those_of_the_database(db, puzzles):
    db.import_rows("sudoku", puzzles)
    db.rate(set="rows", steps=True)
    stored = db.sql("SELECT rating, pearl, diamond, technique, level FROM sudoku_rating ORDER BY id").rows
    assert sudoku.difficulty(puzzles) == [sudoku.Difficulty(*row) for row in stored]
    assert sudoku.rate(puzzles) == sudoku.rate(as_array(puzzles)).tolist() == [row[0] for row in stored]
    assert sudoku.rate(EMPTY) is None
    assert np.isnan(sudoku.rate(as_array([CLASHING]))).all()
    steps = sudoku.explain(puzzles[0])
    assert [(str(step),) for step in steps] == db.sql("SELECT reason FROM sudoku_step WHERE id = 1 ORDER BY step").rows
    assert steps[0].reason.split()[0] in steps[0]._repr_svg_()


def test_hints(puzzles):
    hint, solution = sudoku.hint(puzzles[0]), sudoku.solve(puzzles[0]).solution
    assert solution[9 * int(hint.cell[1]) + int(hint.cell[3]) - 10] == hint.digit
    where, technique, step = hint.stages
    assert where.startswith("Look at ") and hint.rule in technique
    assert hint.cell in step and hint.cell not in where + technique
    assert sudoku.hint(puzzles[0], solution).rule == "complete"
    assert sudoku.hint(puzzles[0], puzzles[0].replace(".", "1", 5)).rule == "mistake"
    assert len(set(sudoku.solutions("1234" + "." * 12))) == 12


def test_one_seed_carries_solutions_into_a_disguise(puzzles):
    hidden = sudoku.disguise(puzzles, seed=5)
    assert not set(hidden) & set(puzzles)
    assert sudoku.canonical(hidden) == sudoku.canonical(puzzles)
    assert sudoku.disguise(sudoku.solve(puzzles).solutions, seed=5, threads=1) == sudoku.solve(hidden).solutions
    assert (sudoku.disguise(as_array(puzzles), seed=5) == as_array(hidden)).all()


def test_scores(puzzles):
    puzzle = puzzles[0]
    solution, blank, blanks = sudoku.solve(puzzle).solution, puzzle.index("."), puzzle.count(".")
    slip = solution[:blank] + str(int(solution[blank]) % 9 + 1) + solution[blank + 1 :]
    replies = [solution, slip, "no idea", None, "unsolvable", f"<answer>{solution}</answer>", "\ud800"]
    assert sudoku.score([puzzle] * 7, replies, extract=True) == [1, (blanks - 1) / blanks, 0, 0, 0, 1, 0]
    assert (sudoku.check(puzzle, slip).malformed, sudoku.check(puzzle, "12").malformed) == (False, True)
    assert sudoku.check(CLASHING, "unsolvable").verdict == "correct"
    guesses = as_array([solution, slip, solution]).astype(int)
    guesses[2, blank] = -7
    assert sudoku.score(as_array([puzzle] * 3), guesses).tolist() == [1, (blanks - 1) / blanks, 0]
    assert sudoku.score(puzzle, guesses[0].reshape(9, 9)) == 1


def test_one_puzzle_takes_several_replies(puzzles):
    puzzle, solution = puzzles[0], sudoku.solve(puzzles[0]).solution
    assert sudoku.score(puzzle, [solution, "I give up."] * 4) == [1, 0] * 4
    assert sudoku.score(puzzle, [solution] * 9) == [1] * 9
    assert sudoku.score(puzzle, [solution]) == [1]
    assert sudoku.score(puzzle, [solution[at : at + 9] for at in range(0, 81, 9)]) == 1
    assert sudoku.score("...3..4114..3...", ["4123234114323214"] * 16) == [1] * 16
    guesses = as_array([solution, puzzle])
    assert sudoku.score(puzzle, guesses) == sudoku.score(puzzle, guesses.reshape(2, 9, 9)) == [1, 0]
    assert sudoku.score(as_array([puzzle])[0], guesses).tolist() == [1, 0]
    assert [mark.verdict for mark in sudoku.check(puzzle, [solution, ""])] == ["correct", "wrong"]
    with pytest.raises(puzzledb.UsageError, match="2 puzzles and 8 answers"):
        sudoku.score(puzzles[:2], [solution] * 8)


def test_generating_to_order():
    made = sudoku.generate(3, seed=2, rating=(2.6, 4.4), clues=range(22, 31))
    assert all(2.6 <= sudoku.rate(it) <= 4.4 and 22 <= 81 - it.count(".") <= 30 for it in made)
    assert pickle.loads(pickle.dumps(made))[0]._repr_svg_().count("<text") >= 22


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("123", "found 3 cells, expected 81"),
        ([EMPTY, "x" * 81], r"puzzles\[1\]: found \"x\" in cell 1"),
        ([EMPTY, None], r"puzzles\[1\]: found None"),
        ("\ud800" * 81, "half of a character"),
        (np.full((3, 81), 10, np.uint8), r"puzzles\[0\]: found 10, expected 0 to 9"),
        (np.full((3, 81), 256), "found 256"),
        (np.full((3, 81), np.nan), "found nan"),
        (np.zeros((3, 80)), r"the shape \(3, 80\)"),
        ([[1, 2], [3]], "not all of one length"),
        (pd.DataFrame({"puzzle": [EMPTY]}), "expected one column"),
        (7, "found a int"),
    ],
)
def test_bad_input_is_named(given, message):
    with pytest.raises(puzzledb.Error, match=message):
        sudoku.solve(given)


def test_odd_input_is_an_answer_or_one_of_our_errors():
    rng, failures = random.Random(1), 0
    odd = [None, -1, 0, 10**30, 1.5, float("nan"), "", "\0", "é" * 81, EMPTY, b"x", [], [[]], {}, {"n": []}, object()]
    odd += [np.zeros(()), np.zeros((0, 0)), np.zeros((2, 81), complex), np.zeros((2, 0, 81)), [EMPTY, 5], "[[1]]"]
    games = [sudoku, puzzledb.rockse, puzzledb.boggle, puzzledb.queens, puzzledb.halma]
    calls = [sudoku.rate, sudoku.canonical, sudoku.disguise, sudoku.explain, sudoku.hint, sudoku.solutions]
    calls += [call for game in games for call in [game.solve, game.draw, lambda it, game=game: game.check(it, it)]]
    calls += [lambda it: sudoku.solve([EMPTY], **{rng.choice(["threads", "timeout"]): it})]
    for call in calls:
        for given in odd:
            try:
                call(given)
            except puzzledb.Error as error:
                assert "bug" not in str(error)
                failures += 1
    assert failures > len(calls) * len(odd) / 2


def test_a_number_that_is_no_digit_is_no_blank(puzzles):
    cells = as_array(puzzles[:2]).astype(int)
    cells[1, 0] = 77
    with pytest.raises(puzzledb.InputError):
        sudoku.solve(cells)
