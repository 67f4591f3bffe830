import doctest
import json
import pickle
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import puzzledb
from puzzledb import boggle, halma, queens, rockse, variant

# For each game: how to make small puzzles, and the column of a result that is its answer.
GAMES = {
    "rockse": ({"size": (4, 5), "bonus_cells": 1}, "path"),
    "boggle": ({"dice": "en"}, "words"),
    "queens": ({"n": 8, "placed": 2}, "solution"),
    "halma": ({"size": 4, "pawns": 3}, "play"),
    "variant": ({"rules": "killer,thermo", "size": 6}, "solution"),
}


@pytest.mark.parametrize("kind", GAMES)
def test_a_module_does_what_the_database_does(kind, db):
    game, (options, column) = getattr(puzzledb, kind), GAMES[kind]
    puzzles = game.generate(3, seed=4, **options)
    db.generate(kind, 3, seed=4, set="made", **options)
    assert db.import_rows(kind, puzzles, set="made").already_there == 3
    db.solve()
    stored, answers = db.sql(f"SELECT * FROM {kind}_result ORDER BY id").to_dicts(), game.solve(puzzles)
    for answer, row in zip(answers, stored, strict=True):
        shared = answer.keys() & row.keys()
        assert len(shared) > 2 and all(answer[name] == row[name] for name in shared)
    assert game.solve(puzzles[0]) == answers[0] and answers[0].puzzle == puzzles[0]
    assert game.solve(pd.DataFrame(puzzles)) == answers

    replies = [answer[column] for answer in answers]
    assert [mark.verdict for mark in game.check(puzzles, replies)] == ["correct"] * 3
    assert game.check(answers[0], replies[0]).credit == 1
    assert game.check(puzzles[0], "?!").verdict == "wrong"

    bare, solved = game.draw(puzzles[0]), game.draw(answers[0])
    assert (bare.svg, solved.svg) == (puzzles[0]._repr_svg_(), answers[0]._repr_svg_())
    assert bare != solved and ElementTree.fromstring(solved.svg).tag.endswith("svg")
    assert pickle.loads(pickle.dumps(answers))[0]._repr_svg_() == bare.svg
    db.export(kind, output="all.csv")
    assert game.read("all.csv") == puzzles == json.loads(json.dumps(puzzles))


def test_puzzles_and_options_as_python_values():
    grid, jumps = [[2, -4], [1, 7]], [(0, 1), (1, 0)]
    for given in [grid, np.array(grid), str(grid)]:
        assert rockse.solve(given, jumps=jumps).weight == 5
    assert [it.weight for it in rockse.solve([grid, [[1]]], jumps=jumps)] == [5, 1]
    assert rockse.solve({"grid": grid, "jumps": jumps}, method="greedy", horizon=1).weight == 5
    assert rockse.check(grid, [[0, 0], [1, 0], [1, 1]], jumps=jumps).verdict == "legal"
    assert [it.solution_count for it in queens.solve(range(4, 9), method="count")] == [2, 10, 4, 40, 92]
    assert "PLATE" in boggle.draw(boggle.solve("pers latg sine ters", lexicon="en"), word="plate").text.upper()
    assert boggle.check("pers latg sine ters", {"plate", "rat"}, lexicon="en").verdict == "legal"
    assert len(halma.generate(u0=42)) == 8
    assert puzzledb.answer("sudoku", "...3..4114..3...", method="dfs").states > 0
    assert queens.solve([]) == []


def test_faults_name_the_argument():
    with pytest.raises(puzzledb.UsageError, match="`horizon` needs `method`"):
        rockse.solve("[[1]]", jumps="[(0,1)]", horizon=2)
    with pytest.raises(puzzledb.UsageError, match="`colour` does not apply to queens.*`placed`"):
        queens.generate(colour="red")
    with pytest.raises(puzzledb.InputError, match=r"puzzles\[1\]"):
        queens.solve([4, "many"])
    with pytest.raises(puzzledb.UsageError, match="2 puzzles and 1 answers"):
        queens.check([4, 5], ["a1"])
    with pytest.raises(puzzledb.UsageError, match="found a queens puzzle, expected a halma one"):
        halma.solve(queens.solve(4))


@pytest.mark.parametrize("module", [puzzledb, puzzledb.sudoku, rockse, boggle, queens, halma, variant])
def test_the_examples_in_the_help(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("kind", GAMES)
def test_one_puzzle_takes_several_replies(kind):
    game, (options, column) = getattr(puzzledb, kind), GAMES[kind]
    puzzles = game.generate(2, seed=4, **options)
    right = game.solve(puzzles[0])[column]
    said = {"role": "assistant", "content": right}
    thought = {"role": "assistant", "content": None, "reasoning_content": right}
    for replies in [[right, "nothing"], [right, None], [said, thought], [[said], [thought]]]:
        assert game.score(puzzles[0], replies * 4, extract=True) == [1, 0] * 4
    assert [mark.verdict for mark in game.check(puzzles[0], iter([right, "I give up."]))] == ["correct", "wrong"]
    assert game.score(puzzles[0], right) == 1
    assert game.score(puzzles[0], [{"role": "user", "content": "Solve it."}, said], extract=True) == 1
    for count in [1, 3]:
        with pytest.raises(puzzledb.UsageError, match=f"2 puzzles and {count} answers"):
            game.score(puzzles, [right] * count)


def test_an_answer_that_is_a_list_is_one_answer():
    assert queens.check(4, ["b1", "d2", "a3", "c4"]).verdict == "correct"
    assert boggle.check("ca ts", ["cat", "act"], lexicon="en").verdict == "legal"
    assert len(boggle.score("ca ts", ["cat", "act"], lexicon="en")) == 2
    grid, path = {"grid": [[1, 9], [2, 3]], "jumps": [(0, 1), (1, 0)]}, [(0, 0), (1, 0), (1, 1)]
    assert (rockse.score(grid, path), rockse.score(grid, (6, [(1, 0), (0, 1)]))) == (1, 1)
    assert rockse.score(grid, [path, path[:2]]) == [1, 0]
    position, play = {"size": 3, "jumps": "short", "pawns": [(1, 0)]}, [[(1, 0), (0, 0)]]
    assert (halma.score(position, play), halma.score(position, [play, []])) == (1, [1, 0])


def test_requests_share_nothing_and_hold_no_puzzle_twice():
    grids = [puzzle for grade in ["easy", "hard"] for puzzle in puzzledb.sudoku.generate(5, seed=1, grade=grade)]
    assert len(set(puzzledb.sudoku.solve(grids).solutions)) == 10
    assert len({puzzle["queens"] for puzzle in queens.generate(60, seed=1, n=6, placed=2)}) == 60
    with pytest.raises(puzzledb.InputError, match="only 60 different puzzles"):
        queens.generate(61, seed=1, n=6, placed=2)
