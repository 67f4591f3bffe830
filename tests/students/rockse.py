"""The Rockse paper's functions, as a student might write them. Ties go to the last jump."""

from functools import cache

INFINI = 10**9


def poids(table, chemin):
    return sum(table[i][j] for i, j in chemin)


def appliquer_sauts(i, j, sauts):
    return i + sum(di for di, _ in sauts), j + sum(dj for _, dj in sauts)


def sauts_corrects(sauts, bonus, chemin):
    for k in range(1, len(chemin)):
        (i, j), (x, y) = chemin[k - 1], chemin[k]
        sauts = sauts + bonus.get((i, j), [])
        if (x - i, y - j) not in sauts:
            return False
    return True


def sauts_bien_formes(sauts, bonus):
    return all(saut > (0, 0) for liste in [sauts, *bonus.values()] for saut in liste)


def trouve_complet_rec(table, sauts, bonus, sauts_max, i, j):
    n = len(table)

    @cache
    def depuis(i, j, tenus, reste):
        if reste == 0 or i == j == n - 1:
            return table[i][j], []
        tenus = tenus | frozenset(bonus.get((i, j), []))
        meilleur = INFINI, []
        for di, dj in sorted(tenus):
            if 0 <= i + di < n and 0 <= j + dj < n:
                p, suite = depuis(i + di, j + dj, tenus, reste - 1)
                if p < INFINI and table[i][j] + p <= meilleur[0]:
                    meilleur = table[i][j] + p, [(di, dj), *suite]
        return meilleur

    return depuis(i, j, frozenset(sauts), sauts_max)


def trouve_complet(table, sauts, bonus, sauts_max):
    return trouve_complet_rec(table, sauts, bonus, sauts_max, 0, 0)


def trouve_glouton(table, sauts, bonus, k):
    chemin, joues = [(0, 0)], []
    while chemin[-1] != (len(table) - 1, len(table) - 1):
        tenus = sauts + [saut for case in chemin for saut in bonus.get(case, [])]
        p, suite = trouve_complet_rec(table, tenus, bonus, k, *chemin[-1])
        if p == INFINI:
            return INFINI, []
        for saut in suite:
            chemin.append(appliquer_sauts(*chemin[-1], [saut]))
        joues += suite
    return poids(table, chemin), joues


def code_bonus(masque):
    code = 0
    for actif in reversed(masque):
        code = 2 * code + actif
    return code


def combinaisons_bonus(nombre):
    file = [[True] * nombre]
    for masque in file:
        for k in range(nombre):
            moindre = [*masque[:k], False, *masque[k + 1 :]]
            if moindre not in file:
                file.append(moindre)
    return file


def trouver_sauts_possibles(sauts, bonus_au_rang, masque):
    return sauts + [s for liste, actif in zip(bonus_au_rang, masque, strict=True) if actif for s in liste]


def trouve_dynamique(table, sauts, bonus):
    return trouve_complet(table, sauts, bonus, len(table) ** 2)


def solution_dynamique(saut_opt, n):
    chemin, code = [(0, 0)], 0
    while chemin[-1] != (n - 1, n - 1):
        i, j = chemin[-1]
        di, dj, code = saut_opt[i][j][code]
        if di == dj == 0:
            return []
        chemin.append((i + di, j + dj))
    return chemin
