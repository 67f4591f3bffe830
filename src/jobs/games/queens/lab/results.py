"""Part of the lab kit: what the paper on the eight queens allows of each answer."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from typing import Any

from lab_marking import Judge, Wrong

# The paper's words add a queen on the next file, and its example on the next rank.
READINGS = {("extend",): ["rank", "file"]}

# `solve` is tried on the first ranks.
UNFIT = {"file": "extend"}

FILES, RANKS = "abcdefgh", "12345678"


def lines(square: str) -> set[tuple[str, int]]:
    file, rank = FILES.index(square[0]), RANKS.index(square[1])
    return {("|", file), ("-", rank), ("/", file - rank), ("\\", file + rank)}


def is_at_peace(queens: list[str]) -> bool:
    return len(set().union(*map(lines, queens))) == 4 * len(queens)


def solutions(queens: list[str]) -> list[list[str]]:
    if not is_at_peace(queens):
        return []
    if len(queens) == 8:
        return [queens]
    return [it for file in FILES for it in solutions([*queens, file + RANKS[len(queens)]])]


def attack(got: Any, _: str, p1: str, p2: str) -> Wrong | None:
    expected = not is_at_peace([p1, p2])
    return None if got == expected else Wrong(expected)


def verdict(got: Any, _: str, solutionpartielle: list[str]) -> Wrong | None:
    expected = "ACCEPTÉ" if len(solutionpartielle) == 8 else "CONTINUE"
    expected = expected if is_at_peace(solutionpartielle) else "ABANDON"
    return None if str(got).upper().startswith(expected[:6]) else Wrong(expected)


def extend(got: Any, reading: str, solutionpartielle: list[str]) -> Wrong | None:
    """Only a position in the order in which it would have been built counts."""
    count, order = len(solutionpartielle), [it[reading == "rank"] for it in solutionpartielle]
    if order != sorted(order):
        return None
    squares = itertools.product(*((FILES, RANKS[count]) if reading == "rank" else (FILES[count], RANKS)))
    expected = [[*solutionpartielle, "".join(square)] for square in squares]
    if isinstance(got, tuple) and all(isinstance(it, tuple) for it in got):
        found = sorted(sorted(map(str, it)) for it in got)
        if found == sorted(map(sorted, expected)):
            return None
    return Wrong(expected)


def printed(got: str, _: str, solutionpartielle: list[str]) -> Wrong | None:
    """Lines with fewer than eight squares may trace the search, and are passed over."""
    found = Counter[tuple[str, ...]]()
    for line in got.lower().splitlines():
        squares = re.findall(r"[a-h][1-8]", line)
        found.update(tuple(sorted(squares[at : at + 8])) for at in range(0, len(squares) - 7, 8))
    expected = Counter(tuple(sorted(it)) for it in solutions(solutionpartielle))
    count = f"{sum(found.values())} solution(s)"
    if lacking := next(iter(expected - found), None):
        total = f"{len(expected)} solution(s)"
        return Wrong(f"{total} printed, {list(lacking)} among them", f"{total} à l'écran, dont {list(lacking)}", count)
    if extra := next(iter(found - expected), None):
        total = f"{len(expected)} solution(s)"
        return Wrong(
            f"{total} printed, each once", f"{total} à l'écran, une fois chacune", f"{count}: {list(extra)}..."
        )
    return None


JUDGES: dict[str, Judge] = {"attack": attack, "verdict": verdict, "extend": extend, "printed": printed}
WRITTEN: dict[str, Judge] = {}
