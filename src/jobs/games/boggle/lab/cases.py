"""Part of the lab kit: calls of the paper's functions, with arguments that show up mistakes."""

from __future__ import annotations

import itertools
from random import Random
from typing import Any

from lab_program import Call

SEED = 0
LANGUAGE = "en"

LETTERS = "AEILNRSTUOCDMPBG"
WORDS = ["AIRE", "AIRES", "BALLE", "CASE", "DAME", "GRILLE", "JOUER", "MOTS", "TIRAGE"]


def board(random: Random, side: int) -> dict[str, Any]:
    """A grid, and made-up words: some are on it, one of them on every cell, and the others break one rule each."""
    letters = LETTERS[: random.choice([side + 2, side * side])]
    grid = [[random.choice(letters) for _ in range(side)] for _ in range(side)]
    cells = [(i, j) for i in range(side) for j in range(side)]
    lexicon = set()
    for rule in ["", "", "", "again", "round", "far", "letter"] * side:
        path = [random.choice(cells)]
        for _ in range(random.randint(2, 7)):
            i, j = path[-1]
            near = [(i + a, j + b) for a in (-1, 0, 1) for b in (-1, 0, 1)]
            near = cells if rule == "far" else [(a % side, b % side) for a, b in near] if rule == "round" else near
            if free := [it for it in near if it in cells and (rule == "again" or it not in path)]:
                path.append(random.choice(free))
        word = "".join(grid[i][j] for i, j in path) + ("Z" if rule == "letter" else "")
        lexicon |= {word, word[: random.randint(3, 8)]}
    lexicon.add("".join(tile for at, row in enumerate(grid) for tile in row[:: (-1) ** at]))
    return {"grille": grid, "lexique": sorted(word for word in lexicon if len(word) >= 3)}


def from_each_cell(board: dict[str, Any]) -> list[dict[str, Any]]:
    cells = itertools.product(range(len(board["grille"])), repeat=2)
    return [{"grille": board["grille"], "case": cell, "lexique": board["lexique"]} for cell in cells]


def places(sides: list[int]) -> list[dict[str, Any]]:
    return [{"case": cell, "n": n} for n in sides for cell in itertools.product(range(n), repeat=2)]


BOARDS = [board(random, side) for random in (Random("fixed"), Random(SEED)) for side in (2, 2, 3, 3, 4, 4)]
ASKED = [it for word in WORDS for it in (word, word[:-1], word + "Z")]
CALLS = [
    Call("2", "tirage()", [{"tirages": 1}, {"tirages": 2000}], "draws"),
    Call("4", "adjacentes(case, n)", places([2, 3, 4, 5])),
    Call("5", "cherche(mot, liste)", [{"mot": it, "liste": WORDS[:count]} for count in range(10) for it in ASKED]),
    Call(
        "5",
        "cherche(mot, liste)",
        [{"mot": f"MOT{number:05}", "taille": 4000} for number in (0, 2001, 6000, 7998, 9999)],
        "comparisons",
    ),
    Call("6", "chemins(case, n)", places([2, 3])),
    Call("7", "chemins_valides(grille, case, lexique)", [it for one in BOARDS[::2] for it in from_each_cell(one)]),
    Call("7", "mots(grille, lexique)", BOARDS, "words"),
]
