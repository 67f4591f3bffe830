"""Part of the lab kit: calls of the paper's functions, with arguments that show up mistakes.

Half of the random cases are the same in every kit, so no seed makes the tests weaker.
"""

from __future__ import annotations

import itertools
from random import Random
from typing import Any

from grids import BONUS, SAUTS, T  # type: ignore[import-not-found]
from lab_program import Call

SEED = 0
LANGUAGE = "en"

Pair = tuple[int, int]
Case = dict[str, Any]

FORWARD = [(0, 1), (1, 0), (1, 1), (1, -1), (0, 2), (2, 0), (1, -2), (2, 1), (2, -1), (1, 2)]
ANY_WAY = list(itertools.product(range(-2, 3), repeat=2))

# A student's own INFINI may be as small as 1,000, and a search with no memory must be quick.
MOST_WEIGHT = 400
MOST_SIDE = 6


def game(random: Random, side: int) -> Case:
    """Few default jumps make dead ends, and make bonus cells matter. Small penalties tie."""
    low, high = random.choice([(-9, 9), (-9, 9), (-9, 3), (-1, 1), (1, 9)])
    fitting = [(a, b) for a, b in FORWARD if max(a, abs(b)) < side]
    sauts = random.sample(fitting[:5], random.randint(1, 3))
    others = [it for it in fitting if it not in sauts]
    cells = sorted(random.sample(list(itertools.product(range(side), repeat=2)), random.randint(0, min(side, 3))))
    return {
        "T": [[random.randint(low, high) for _ in range(side)] for _ in range(side)],
        "sauts": sauts,
        "bonus": {cell: random.sample(others, random.randint(1, min(2, len(others)))) for cell in cells},
    }


def relay(random: Random, unlocked: tuple[Pair, ...]) -> Case:
    """Bonus cells in a row, so that a path may need the first one's jump after it has passed the others."""
    return {**game(random, 4), "sauts": [(0, 1)], "bonus": {(0, at): [jump] for at, jump in enumerate(unlocked, 1)}}


def stroll(random: Random, case: Case, is_careless: bool) -> list[Pair]:
    """A path on the grid. A careless one may take a jump that it does not hold, once."""
    side, bonus = len(case["T"]), case["bonus"]
    path = [(0, 0) if random.random() < 0.8 else (0, random.randrange(side))]
    held, locked = list(case["sauts"]), [it for jumps in bonus.values() for it in jumps]
    for _ in range(random.randint(0, 3 * side)):
        i, j = path[-1]
        held += bonus.get((i, j), []) * 2
        slips = is_careless and random.random() < 0.4
        jumps = locked * 8 + FORWARD if slips else held
        is_careless &= not slips
        if landings := [(i + a, j + b) for a, b in jumps if 0 <= i + a < side and 0 <= j + b < side]:
            path.append(random.choice([it for it in landings if it in bonus] or landings))
    return path


def suits(case: Case) -> bool:
    """Whether a grid is one of the paper's: square, with no holes, and under condition (*)."""
    grid, jumps = case["T"], itertools.chain(case["sauts"], *case["bonus"].values())
    is_square = all(len(row) == len(grid) and None not in row for row in grid)
    return is_square and len(grid) > 1 and all(jump > (0, 0) for jump in jumps)


def is_quick(case: Case) -> bool:
    weight = sum(abs(penalty) for row in case["T"] for penalty in row)
    jumps = set(itertools.chain(case["sauts"], *case["bonus"].values()))
    return len(case["T"]) <= MOST_SIDE and weight <= MOST_WEIGHT and len(case["bonus"]) <= 3 and len(jumps) <= 10


def calls(random: Random, own: list[Case]) -> list[Call]:
    games = [game(random, side) for side in [2] * 6 + [3] * 20 + [4] * 12 + [5] * 2]
    games += [relay(random, it) for it in itertools.permutations([(1, 0), (1, -1), (2, -2)])]
    quick = games + [case for case in own if is_quick(case)]
    strolls = [(case, stroll(random, case, turn > 1)) for case in games + own for turn in range(4)]
    masks = [list(mask) for n in range(5) for mask in itertools.product([False, True], repeat=n)]

    def steps(path: list[Pair]) -> list[Pair]:
        return [(b[0] - a[0], b[1] - a[1]) for a, b in zip(path, path[1:])]  # noqa: RUF007 - for Python 3.9

    def with_jump(jump: Pair, place: int) -> Case:
        """Jumps that all meet (*), but perhaps for this one, at one of eight places."""
        jumps = [random.choice(FORWARD) for _ in range(8)]
        jumps[place] = jump
        return {"sauts": jumps[:3], "bonus": {(0, 1): jumps[3:6], (1, 1): jumps[6:]}}

    def horizons(case: Case) -> list[int]:
        side = len(case["T"])
        return [1, 2, 3, side * side - 1] if side <= 4 else [2, 4]

    def somewhere(case: Case) -> Case:
        side = len(case["T"])
        i, j = random.choice([*case["bonus"], (random.randrange(side), random.randrange(side))])
        return {**case, "sauts_max": random.randint(0, 4), "i": i, "j": j}

    def ranked(mask: list[bool]) -> Case:
        jumps = random.sample(FORWARD, len(FORWARD))
        by_rank = [jumps[2 + 2 * k : 2 + 2 * k + random.randint(1, 2)] for k in range(len(mask))]
        return {"sauts": jumps[: random.randint(1, 2)], "bonus_au_rang": by_rank, "masque_bonus": mask}

    return [
        Call("1", "poids(T, chemin)", [{"T": case["T"], "chemin": path} for case, path in strolls[::4]]),
        Call(
            "2",
            "appliquer_sauts(i, j, sauts)",
            [
                {"i": path[at][0], "j": path[at][1], "sauts": steps(path[at:])}
                for _, path in strolls[::4]
                for at in {0, len(path) // 2}
            ],
        ),
        Call(
            "3",
            "sauts_corrects(sauts, bonus, chemin)",
            [{"sauts": case["sauts"], "bonus": case["bonus"], "chemin": path} for case, path in strolls],
        ),
        Call(
            "4",
            "sauts_bien_formes(sauts, bonus)",
            [{"sauts": [jump], "bonus": {}} for jump in ANY_WAY]
            + [{"sauts": [(0, 1)], "bonus": {(0, 1): [jump]}} for jump in ANY_WAY]
            + [with_jump(jump, place) for jump in [(0, 0), (0, -1), (-1, 2), (1, -5)] for place in range(8)],
        ),
        Call(
            "6",
            "trouve_complet_rec(T, sauts, bonus, sauts_max, i, j)",
            [somewhere(case) for case in quick * 2]
            + [{**case, "sauts_max": k, "i": 0, "j": 0} for case in quick for k in horizons(case)[1::2]],
        ),
        Call(
            "6",
            "trouve_complet(T, sauts, bonus, sauts_max)",
            [{**case, "sauts_max": k} for case in quick for k in horizons(case)],
        ),
        Call("9", "trouve_glouton(T, sauts, bonus, k)", [{**case, "k": k} for case in quick for k in (1, 2, 3)]),
        Call(
            "10",
            "code_bonus(masque_bonus)",
            [
                {"masque_bonus": mask}
                for mask in masks + [[random.random() < 0.5 for _ in range(n)] for n in range(5, 13)]
            ],
        ),
        Call("12", "combinaisons_bonus(nb_bonus)", [{"nb_bonus": n} for n in range(7)]),
        Call("13", "trouver_sauts_possibles(sauts, bonus_au_rang, masque_bonus)", [ranked(mask) for mask in masks]),
        Call("14", "trouve_dynamique(T, sauts, bonus)", quick),
        Call("15", "solution_dynamique(trouve_dynamique(T, sauts, bonus)[1], len(T))", quick),
    ]


OWN = [{"T": T[id], "sauts": SAUTS[id], "bonus": dict(sorted(BONUS[id].items()))} for id in T]
CALLS = [
    Call(fixed.question, fixed.text, fixed.cases + seeded.cases)
    for fixed, seeded in zip(calls(Random("fixed"), []), calls(Random(SEED), list(filter(suits, OWN))))
]
