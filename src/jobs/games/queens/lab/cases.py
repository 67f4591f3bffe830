"""Part of the lab kit: calls of the paper's functions, with arguments that show up mistakes."""

from __future__ import annotations

import itertools
from random import Random

from lab_program import Call

SEED = 0
LANGUAGE = "en"

FILES = "abcdefgh"
SQUARES = [file + rank for file in FILES for rank in "12345678"]

# One of the 92, so that `examine` has something to accept.
FULL = "aehfcgbd"


def by_rank(files: str) -> list[str]:
    return [f"{file}{rank}" for rank, file in enumerate(files, 1)]


def positions(random: Random) -> list[list[str]]:
    """The starts of a solution, each also with one queen moved, so that few pairs attack."""
    made = []
    for count in range(9):
        made.append(by_rank(FULL[:count]))
        for at in range(count):
            made += [by_rank(FULL[:at] + file + FULL[at + 1 : count]) for file in random.sample(FILES, 2)]
    return made + [random.sample(SQUARES, random.randint(2, 4)) for _ in range(40)]


def corners(random: Random) -> list[list[str]]:
    """Positions on the first ranks and the first files alike, in the order of each."""
    made = [by_rank("".join(random.sample(FILES[:count], count))) for count in range(8)]
    return made + [sorted(it) for it in made]


def cases(all_positions: list[list[str]]) -> list[dict[str, list[str]]]:
    return [{"solutionpartielle": position} for position in all_positions]


STARTS = ["", "a", "ba", "bdac", "cadb", "acebd", "cebda", "bdface", FULL, "abcdefgh"]
CALLS = [
    Call("attack", "attack(p1, p2)", [{"p1": a, "p2": b} for a, b in itertools.permutations(SQUARES, 2)]),
    Call(
        "examine", "examine(solutionpartielle)", cases(positions(Random("fixed")) + positions(Random(SEED))), "verdict"
    ),
    Call("extend", "extend(solutionpartielle)", cases(corners(Random("fixed")) + corners(Random(SEED)))),
    Call("solve", "solve(solutionpartielle)", cases([by_rank(files) for files in STARTS]), "printed", effort=3),
]
