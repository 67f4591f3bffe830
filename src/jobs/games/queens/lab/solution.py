"""A right program for the eight queens. Its functions stand in for a student's that are not."""

from __future__ import annotations

from given import ABANDON, ACCEPTE, CONTINUE

COLONNES = "abcdefgh"


def attack(p1: str, p2: str) -> bool:
    colonnes = abs(COLONNES.index(p1[0]) - COLONNES.index(p2[0]))
    lignes = abs(int(p1[1]) - int(p2[1]))
    return colonnes == 0 or lignes == 0 or colonnes == lignes


def examine(solutionpartielle: list[str]) -> str:
    for k in range(len(solutionpartielle)):
        for autre in solutionpartielle[k + 1 :]:
            if attack(solutionpartielle[k], autre):
                return ABANDON
    if len(solutionpartielle) == 8:
        return ACCEPTE
    return CONTINUE


def extend(solutionpartielle: list[str]) -> list[list[str]]:
    results = []
    for colonne in COLONNES:
        copie = solutionpartielle[:]
        copie.append(colonne + str(len(solutionpartielle) + 1))
        results.append(copie)
    return results


def solve(solutionpartielle: list[str]) -> None:
    verdict = examine(solutionpartielle)
    if verdict == ACCEPTE:
        print(solutionpartielle)
    elif verdict == CONTINUE:
        for suivante in extend(solutionpartielle):
            solve(suivante)
