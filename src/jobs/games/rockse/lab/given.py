"""Part of the lab kit: what the paper takes as given. A program has these names without importing them."""

from __future__ import annotations

__all__ = ["INFINI", "ajouter_bonus", "ranger_bonus"]

Pair = tuple[int, int]
Bonus = dict[Pair, list[Pair]]

INFINI = 10**18


def ranger_bonus(bonus: Bonus) -> tuple[list[list[Pair]], dict[Pair, int]]:
    cases = sorted(bonus)
    return [bonus[case] for case in cases], {case: rang for rang, case in enumerate(cases)}


def ajouter_bonus(
    bonus: Bonus, rang_du_bonus: dict[Pair, int], i: int, j: int, bonus_actifs: list[bool], code_bonus_actifs: int
) -> int:
    if (i, j) not in bonus or bonus_actifs[rang_du_bonus[i, j]]:
        return code_bonus_actifs
    return code_bonus_actifs + (1 << rang_du_bonus[i, j])


def constants(names: dict[str, object]) -> dict[str, object]:
    """A function that stands in for one of a program's uses the program's own INFINI."""
    return {"INFINI": names["INFINI"]}
