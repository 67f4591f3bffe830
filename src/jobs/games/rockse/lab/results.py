"""Part of the lab kit: what the Rockse paper allows of each answer, worked out by plain search."""

from __future__ import annotations

import ast
import itertools
import math
import re
from collections.abc import Iterator
from typing import Any

from lab_marking import Judge, Unreadable, Wrong

Pair = tuple[int, int]
Grid = list[list[int]]
Bonus = dict[Pair, list[Pair]]
Jumps = tuple[Pair, ...]

READINGS = {
    # "Au plus k sauts": a run has `k` jumps unless it ends on the last cell; or `any` number up to k; or
    # `some`, which is any but none. The first word is for the search, and the second for greedy.
    ("6", "8", "9"): ["k k", "any any", "any some", "some some"],
    # The question's code returns two tables, where an entry of saut_opt has a `jump` or its `landing`, and
    # then a code. Its words ask for a `pair` of one weight and its jumps.
    ("14",): ["jump", "landing", "pair"],
}

# Readings under which a function is right, and yet of no use to later questions.
UNFIT = {"pair": "trouve_dynamique"}

NO_PATH = "(INFINI, [])"


def in_python(program: str) -> str:
    """In the paper, `for (k,v) in d` goes through the items of a dictionary."""
    return re.sub(r"(\bfor\b[\w (]*,[\w ,()]*\bin +bonus)\b(?! *[\[.(])", r"\1.items()", program)


def unless_equal(got: object, expected: object) -> Wrong | None:
    return None if got == expected else Wrong(expected)


def cells_of(start: Pair, jumps: Jumps) -> list[Pair]:
    return list(itertools.accumulate(jumps, lambda at, by: (at[0] + by[0], at[1] + by[1]), initial=start))


def weight(T: Grid, cells: list[Pair]) -> int:
    return sum(T[i][j] for i, j in cells)


def is_infinite(T: Grid, value: object) -> bool:
    """Whatever INFINI is, and whatever has been added to it, no path weighs as much."""
    return isinstance(value, (int, float)) and value > sum(max(0, it) for row in T for it in row)


def is_pair(value: object) -> bool:
    return isinstance(value, tuple) and len(value) == 2


def runs(T: Grid, held: set[Pair], bonus: Bonus, at: Pair, most: int) -> Iterator[tuple[int, Jumps, Pair]]:
    """The weight, the jumps and the end of every run of up to `most` jumps."""
    own, held = T[at[0]][at[1]], held | set(bonus.get(at, []))
    yield own, (), at
    for jump in sorted(held) if most else []:
        i, j = at[0] + jump[0], at[1] + jump[1]
        if 0 <= i < len(T) and 0 <= j < len(T):
            for rest, jumps, end in runs(T, held, bonus, (i, j), most - 1):
                yield own + rest, (jump, *jumps), end


def lightest(T: Grid, held: set[Pair], bonus: Bonus, at: Pair, k: int, rule: str) -> list[Jumps]:
    """The lightest runs that a rule allows."""
    goal = (len(T) - 1, len(T) - 1)
    fewest = {"k": k, "any": 0, "some": min(1, k)}[rule]
    allowed = [
        (total, jumps) for total, jumps, end in runs(T, held, bonus, at, k) if len(jumps) >= fewest or end == goal
    ]
    least = min((total for total, _ in allowed), default=None)
    return [jumps for total, jumps in allowed if total == least]


def greedy(T: Grid, sauts: list[Pair], bonus: Bonus, k: int, rule: str, played: Jumps = ()) -> Iterator[Jumps | None]:
    """What greedy plays, for each way of breaking ties. None is giving up."""
    cells = cells_of((0, 0), played)
    if cells[-1] == (len(T) - 1, len(T) - 1):
        yield played
        return
    held = set(sauts).union(*(bonus.get(cell, []) for cell in cells))
    for run in lightest(T, held, bonus, cells[-1], k, rule) or [()]:
        yield from greedy(T, sauts, bonus, k, rule, played + run) if run else [None]


def unless_among(got: Any, T: Grid, start: Pair, allowed: list[Jumps | None]) -> Wrong | None:
    """Judges a `(poids, sauts)`."""
    pairs = [None if it is None else (weight(T, cells_of(start, it)), it) for it in allowed]
    gives_up = is_pair(got) and is_infinite(T, got[0]) and got[1] == ()
    if None in pairs if gives_up else got is not None and got in pairs:
        return None
    return Wrong((pairs[0][0], list(pairs[0][1])) if pairs[0] else NO_PATH)


def poids(got: Any, _: str, T: Grid, chemin: list[Pair]) -> Wrong | None:
    return unless_equal(got, weight(T, chemin))


def appliquer_sauts(got: Any, _: str, i: int, j: int, sauts: list[Pair]) -> Wrong | None:
    return unless_equal(got, cells_of((i, j), tuple(sauts))[-1])


def sauts_corrects(got: Any, _: str, sauts: list[Pair], bonus: Bonus, chemin: list[Pair]) -> Wrong | None:
    def is_held(step: int) -> bool:
        (i, j), (to_i, to_j) = chemin[step - 1], chemin[step]
        return any((to_i - i, to_j - j) in it for it in [sauts, *(bonus.get(cell, []) for cell in chemin[:step])])

    return unless_equal(got, all(map(is_held, range(1, len(chemin)))))


def sauts_bien_formes(got: Any, _: str, sauts: list[Pair], bonus: Bonus) -> Wrong | None:
    return unless_equal(got, min(itertools.chain(sauts, *bonus.values())) > (0, 0))


def trouve_complet_rec(
    got: Any, reading: str, T: Grid, sauts: list[Pair], bonus: Bonus, sauts_max: int, i: int = 0, j: int = 0
) -> Wrong | None:
    rule = reading.split()[0]
    allowed: list[Jumps | None] = [*lightest(T, set(sauts), bonus, (i, j), sauts_max, rule)]
    if not allowed:
        allowed = [None, ()] if rule == "some" else [None]
    return unless_among(got, T, (i, j), allowed)


def trouve_glouton(got: Any, reading: str, T: Grid, sauts: list[Pair], bonus: Bonus, k: int) -> Wrong | None:
    return unless_among(got, T, (0, 0), list(greedy(T, sauts, bonus, k, reading.split()[1])))


def code_bonus(got: Any, _: str, masque_bonus: list[bool]) -> Wrong | None:
    return unless_equal(got, sum(1 << k for k, is_on in enumerate(masque_bonus) if is_on))


def combinaisons_bonus(got: Any, _: str, nb_bonus: int) -> Wrong | None:
    masks = sorted(itertools.product([False, True], repeat=nb_bonus), key=sum, reverse=True)
    if isinstance(got, tuple) and len(got) == len(masks) and set(got) == set(masks):
        pairs = itertools.combinations(got, 2)
        if not any(all(a <= b for a, b in zip(earlier, later)) for earlier, later in pairs):
            return None
    example = [list(mask) for mask in masks]
    return Wrong(
        f"each mask once, before those that it includes, such as {example}",
        f"chaque masque une fois, avant ceux qu'il inclut, par exemple {example}",
    )


def trouver_sauts_possibles(
    got: Any, _: str, sauts: list[Pair], bonus_au_rang: list[list[Pair]], masque_bonus: list[bool]
) -> Wrong | None:
    expected = list(itertools.chain(sauts, *itertools.compress(bonus_au_rang, masque_bonus)))
    return None if isinstance(got, tuple) and set(got) == set(expected) else Wrong(expected)


class Table:
    """For each cell and code, the least weight to the last cell, and the jumps that begin such a path."""

    def __init__(self, T: Grid, sauts: list[Pair], bonus: Bonus, ranks: tuple[Pair, ...]) -> None:
        self.T, last = T, len(T) - 1
        self.least: dict[tuple[int, int, int], float] = {}
        self.best: dict[tuple[int, int, int], list[tuple[int, int, int]]] = {}
        back = range(last, -1, -1)
        for i, j, code in itertools.product(back, back, range(1 << len(ranks))):
            after = code | (1 << ranks.index((i, j)) if (i, j) in ranks else 0)
            held = set(sauts).union(*(bonus[cell] for k, cell in enumerate(ranks) if after >> k & 1))
            rests = {(a, b, after): self.least.get((i + a, j + b, after), math.inf) for a, b in sorted(held)}
            rest = 0 if i == j == last else min(rests.values(), default=math.inf)
            self.least[i, j, code] = T[i][j] + rest
            self.best[i, j, code] = [jump for jump, it in rests.items() if it == rest < math.inf]

    def fault(self, poids_opt: Any, saut_opt: Any, reading: str) -> Wrong | None:
        """The first entry that is wrong, from the last cell back."""
        codes, first = len(self.least) // len(self.T) ** 2, entry(poids_opt, 0, 0)
        if isinstance(first, tuple) and len(first) != codes:
            return Wrong(f"len(poids_opt[0][0]) = {codes}", got=str(len(first)))
        for (i, j, code), least in self.least.items():
            place, got = f"[{i}][{j}][{code}]", entry(poids_opt, i, j, code)
            if not (is_infinite(self.T, got) if least == math.inf else got == least):
                return Wrong(f"poids_opt{place} = {'INFINI' if least == math.inf else least}", got=repr(got))
            jumps, got = self.best[i, j, code], entry(saut_opt, i, j, code)
            allowed = jumps if reading == "jump" else [(i + a, j + b, after) for a, b, after in jumps]
            if jumps and got not in allowed:
                return Wrong(f"saut_opt{place} = {allowed[0]}", got=repr(got))
        return None

    def is_optimal(self, cells: Any) -> bool:
        """Whether these are the cells of a lightest path, or none if there is no path."""
        if not isinstance(cells, tuple) or cells[:1] != ((0, 0),):
            return bool(cells == ()) and self.least[0, 0, 0] == math.inf
        i = j = code = 0
        for cell in cells[1:]:
            jump = next((it for it in self.best[i, j, code] if (i + it[0], j + it[1]) == cell), None)
            if jump is None:
                return False
            i, j, code = i + jump[0], j + jump[1], jump[2]
        return i == j == len(self.T) - 1

    def jumps(self) -> Jumps | None:
        """Those of one lightest path."""
        state, jumps = (0, 0, 0), []
        while self.best[state]:
            a, b, after = self.best[state][0]
            state = (state[0] + a, state[1] + b, after)
            jumps.append((a, b))
        return tuple(jumps) or None


def entry(table: Any, *indices: int) -> object:
    for index in indices:
        table = table[index] if isinstance(table, tuple) and index < len(table) else None
    return table


def trouve_dynamique(got: Any, reading: str, T: Grid, sauts: list[Pair], bonus: Bonus) -> Wrong | None:
    table = Table(T, sauts, bonus, tuple(bonus))
    if not is_pair(got) or isinstance(got[0], tuple) == (reading == "pair"):
        return Wrong("(poids_opt, saut_opt)")
    if reading != "pair":
        # A student's own ranger_bonus may number the bonus cells in any order.
        wrong = table.fault(got[0], got[1], reading)
        others = (Table(T, sauts, bonus, ranks) for ranks in itertools.permutations(bonus))
        return wrong if wrong and all(it.fault(got[0], got[1], reading) for it in others) else None
    are_jumps = isinstance(got[1], tuple) and all(is_pair(it) and set(map(type, it)) == {int} for it in got[1])
    is_best = are_jumps and table.is_optimal(tuple(cells_of((0, 0), got[1])))
    return unless_among(got, T, (0, 0), [got[1] if is_best else table.jumps()])


def solution_dynamique(got: Any, _: str, T: Grid, sauts: list[Pair], bonus: Bonus) -> Wrong | None:
    table = Table(T, sauts, bonus, tuple(bonus))
    jumps = table.jumps()
    return None if table.is_optimal(got) else Wrong(cells_of((0, 0), jumps) if jumps else [])


FUNCTIONS: list[Judge] = [
    *(poids, appliquer_sauts, sauts_corrects, sauts_bien_formes, trouve_complet_rec, trouve_glouton),
    *(code_bonus, combinaisons_bonus, trouver_sauts_possibles, trouve_dynamique, solution_dynamique),
]
JUDGES = {judge.__name__: judge for judge in FUNCTIONS} | {"trouve_complet": trouve_complet_rec}

# The written answers.

EXAMPLE = [[2, -4, -6, 0], [1, -2, 2, 3], [-2, 2, -3, 4], [-1, 4, -3, 7]]
EXAMPLE_JUMPS, EXAMPLE_BONUS, EXAMPLE_OPTIMUM = [(0, 1), (1, -1), (1, 1)], {(1, 2): [(1, 0)]}, -7
SIDES = range(3, 8)
SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "x": "*", "·": "*", "²": "**2", "^": "**", "n": "N", ";": ","})


def evaluated(text: str, N: int) -> Any:
    """The value of a formula in N, or of a list of pairs of them."""

    def value(node: ast.expr) -> Any:
        if isinstance(node, (ast.Tuple, ast.List, ast.Set)):
            return tuple(map(value, node.elts))
        if isinstance(node, ast.Constant) and isinstance(node.value, int):
            return float(node.value)
        if isinstance(node, ast.Name) and node.id == "N":
            return float(N)
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, (ast.USub, ast.UAdd)):
            return value(node.operand) * (-1.0 if isinstance(node.op, ast.USub) else 1.0)
        if isinstance(node, ast.BinOp):
            name = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.Pow: "pow"}[type(node.op)]
            return getattr(float, f"__{name}__")(value(node.left), float(value(node.right)))
        raise Unreadable

    text = re.sub(r"(?i)^\w+\s*=|\b(sauts|jumps|cases|cells)\b|\.$", "", text.strip()[:500]).translate(SIGNS)
    text = re.sub(r"(?<=[\dN)])\s*(?=[N(])", "*", text)
    try:
        return value(ast.parse(text.strip(), mode="eval").body)
    except (SyntaxError, ValueError, TypeError, KeyError, ArithmeticError, RecursionError, MemoryError) as error:
        raise Unreadable from error


def pairs_in(text: str, N: int = len(EXAMPLE)) -> tuple[Any, ...]:
    pairs = evaluated(re.sub(r"\)\s*(->|→|et|and)?\s*\(", "),(", text), N)
    pairs = (pairs,) if is_pair(pairs) and not isinstance(pairs[0], tuple) else pairs
    if not isinstance(pairs, tuple) or not all(is_pair(it) and set(map(type, it)) == {float} for it in pairs):
        raise Unreadable
    return pairs


def unless_said(text: str, truths: set[bool]) -> Wrong | None:
    word = re.match(r"\W*(?:(yes|oui|true|vrai)|no|non|false|faux)\b", text.lower())
    if not word:
        raise Unreadable
    return None if bool(word[1]) in truths else Wrong("no", "non") if word[1] else Wrong("yes", "oui")


def longest_length(text: str, _: str) -> Wrong | None:
    """A length may count jumps or cells."""
    lengths = [evaluated(text, N) for N in SIDES]
    return None if lengths in ([N * N - less for N in SIDES] for less in (0, 1)) else Wrong("N*N - 1")


def longest_jumps(text: str, _: str) -> Wrong | None:
    def reach_it(N: int) -> bool:
        jumps = pairs_in(text, N)
        return {(0, 1), (1, 1 - N)} <= set(jumps) and min(jumps) > (0, 0)

    return None if all(map(reach_it, SIDES)) else Wrong("[(0, 1), (1, 1 - N)]")


def greedy_paths(k: int, reading: str) -> list[list[Pair]]:
    plays = greedy(EXAMPLE, EXAMPLE_JUMPS, EXAMPLE_BONUS, k, reading.split()[1])
    return [cells_of((0, 0), jumps) if jumps else [] for jumps in plays]


def greedy_path(k: int) -> Judge:
    def judge(text: str, reading: str) -> Wrong | None:
        pairs, paths = pairs_in(text), greedy_paths(k, reading)
        cells = cells_of((0, 0), pairs) if pairs and pairs[0] != (0, 0) else list(pairs)
        return None if cells in paths else Wrong(paths[0])

    return judge


def is_greedy_optimal(k: int) -> Judge:
    def judge(text: str, reading: str) -> Wrong | None:
        return unless_said(text, {weight(EXAMPLE, it) == EXAMPLE_OPTIMUM for it in greedy_paths(k, reading)})

    return judge


WRITTEN: dict[str, Judge] = {
    "5a": longest_length,
    "5b": longest_jumps,
    "8a": greedy_path(2),
    "8b": is_greedy_optimal(2),
    "8c": greedy_path(3),
    "8d": is_greedy_optimal(3),
    "8e": lambda text, _: unless_said(text, {False}),
}
