"""A right program for the Rockse paper. Its functions stand in for a student's that are not."""

from __future__ import annotations

from given import INFINI, Bonus, Pair, ajouter_bonus, ranger_bonus

Grille = list[list[int]]
Sauts = list[Pair]
TablePoids = list[list[list[int]]]
TableSauts = list[list[list[tuple[int, int, int]]]]


def poids(T: Grille, chemin: list[Pair]) -> int:
    total = 0
    for i, j in chemin:
        total += T[i][j]
    return total


def appliquer_sauts(i: int, j: int, sauts: Sauts) -> Pair:
    for delta_i, delta_j in sauts:
        i += delta_i
        j += delta_j
    return (i, j)


def sauts_corrects(sauts: Sauts, bonus: Bonus, chemin: list[Pair]) -> bool:
    permis = sauts[:]
    for k in range(len(chemin) - 1):
        (i, j), (i_dest, j_dest) = chemin[k], chemin[k + 1]
        if (i, j) in bonus:
            permis += bonus[i, j]
        if (i_dest - i, j_dest - j) not in permis:
            return False
    return True


def sauts_bien_formes(sauts: Sauts, bonus: Bonus) -> bool:
    tous = sauts[:]
    for case in bonus:
        tous += bonus[case]
    for delta_i, delta_j in tous:
        if not (delta_i > 0 or (delta_i == 0 and delta_j > 0)):
            return False
    return True


def trouve_complet_rec(T: Grille, sauts: Sauts, bonus: Bonus, sauts_max: int, i: int, j: int) -> tuple[int, Sauts]:
    N = len(T)
    if sauts_max == 0 or (i, j) == (N - 1, N - 1):
        return (T[i][j], [])
    if (i, j) in bonus:
        sauts = sauts + bonus[i, j]
    meilleur: tuple[int, Sauts] = (INFINI, [])
    for delta_i, delta_j in sauts:
        if 0 <= i + delta_i < N and 0 <= j + delta_j < N:
            reste, suite = trouve_complet_rec(T, sauts, bonus, sauts_max - 1, i + delta_i, j + delta_j)
            if reste < INFINI and T[i][j] + reste < meilleur[0]:
                meilleur = (T[i][j] + reste, [(delta_i, delta_j)] + suite)
    return meilleur


def trouve_complet(T: Grille, sauts: Sauts, bonus: Bonus, sauts_max: int) -> tuple[int, Sauts]:
    return trouve_complet_rec(T, sauts, bonus, sauts_max, 0, 0)


def trouve_glouton(T: Grille, sauts: Sauts, bonus: Bonus, k: int) -> tuple[int, Sauts]:
    N = len(T)
    i, j, total = 0, 0, T[0][0]
    joues = []
    while (i, j) != (N - 1, N - 1):
        suite = trouve_complet_rec(T, sauts, bonus, k, i, j)[1]
        if len(suite) == 0:
            return (INFINI, [])
        for saut in suite:
            if (i, j) in bonus:
                sauts = sauts + bonus[i, j]
            i, j = appliquer_sauts(i, j, [saut])
            total += T[i][j]
            joues.append(saut)
    return (total, joues)


def code_bonus(masque_bonus: list[bool]) -> int:
    code = 0
    for k in range(len(masque_bonus) - 1, -1, -1):
        code = 2 * code + masque_bonus[k]
    return code


def combinaisons_bonus(nb_bonus: int) -> list[list[bool]]:
    file, masques = [[True] * nb_bonus], []
    while len(file) > 0:
        masque = file.pop(0)
        masques.append(masque)
        for k in range(nb_bonus):
            moindre = masque[:]
            moindre[k] = False
            if masque[k] and moindre not in file:
                file.append(moindre)
    return masques


def trouver_sauts_possibles(sauts: Sauts, bonus_au_rang: list[Sauts], masque_bonus: list[bool]) -> Sauts:
    possibles = sauts[:]
    for k in range(len(masque_bonus)):
        if masque_bonus[k]:
            possibles += bonus_au_rang[k]
    return possibles


def trouve_dynamique(T: Grille, sauts: Sauts, bonus: Bonus) -> tuple[TablePoids, TableSauts]:
    N, codes = len(T), 2 ** len(bonus)
    poids_opt = [[[INFINI] * codes for _ in ligne] for ligne in T]
    saut_opt = [[[(0, 0, 0)] * codes for _ in ligne] for ligne in T]
    bonus_au_rang, rang_du_bonus = ranger_bonus(bonus)
    for actifs in combinaisons_bonus(len(bonus)):
        code = code_bonus(actifs)
        # The loops add the last cell's own penalty.
        poids_opt[N - 1][N - 1][code] = 0
        possibles = trouver_sauts_possibles(sauts, bonus_au_rang, actifs)
        for i in range(N - 1, -1, -1):
            for j in range(N - 1, -1, -1):
                code_dest = ajouter_bonus(bonus, rang_du_bonus, i, j, actifs, code)
                for delta_i, delta_j in possibles + bonus.get((i, j), []):
                    if i + delta_i in range(N) and j + delta_j in range(N):
                        reste = poids_opt[i + delta_i][j + delta_j][code_dest]
                        if reste < poids_opt[i][j][code]:
                            poids_opt[i][j][code] = reste
                            saut_opt[i][j][code] = (delta_i, delta_j, code_dest)
                poids_opt[i][j][code] += T[i][j]
    return (poids_opt, saut_opt)


def solution_dynamique(saut_opt: TableSauts, N: int) -> list[Pair]:
    i, j, code = 0, 0, 0
    chemin = [(i, j)]
    while (i, j) != (N - 1, N - 1):
        delta_i, delta_j, code = saut_opt[i][j][code]
        if (delta_i, delta_j) == (0, 0):
            return []
        i, j = i + delta_i, j + delta_j
        chemin.append((i, j))
    return chemin
