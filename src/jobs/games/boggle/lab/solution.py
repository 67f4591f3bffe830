"""A right program for the Boggle paper. Its functions stand in for a student's that are not."""

from __future__ import annotations

import random

from given import DES

Case = tuple[int, int]
Grille = list[list[str]]


def tirage() -> Grille:
    des, lettres = DES[:], []
    while len(des) > 0:
        de = des.pop(random.randint(0, len(des) - 1))
        lettres.append(de[random.randint(0, 5)])
    return [lettres[k : k + 4] for k in (0, 4, 8, 12)]


def adjacentes(case: Case, n: int) -> list[Case]:
    voisines = []
    for i in range(case[0] - 1, case[0] + 2):
        for j in range(case[1] - 1, case[1] + 2):
            if 0 <= i < n and 0 <= j < n and (i, j) != case:
                voisines.append((i, j))
    return voisines


def cherche(mot: str, liste: list[str]) -> bool:
    debut, fin = 0, len(liste) - 1
    while debut <= fin:
        milieu = (debut + fin) // 2
        if mot == liste[milieu]:
            return True
        if mot < liste[milieu]:
            fin = milieu - 1
        else:
            debut = milieu + 1
    return False


def chemins(case: Case, n: int) -> list[list[Case]]:
    tous = [[case]]
    for chemin in tous:
        tous += [chemin + [it] for it in adjacentes(chemin[-1], n) if it not in chemin]
    return tous


def chemins_valides(grille: Grille, case: Case, lexique: list[str]) -> list[list[Case]]:
    valides, pile = [], [[case]]
    while len(pile) > 0:
        chemin = pile.pop()
        prefixe = "".join(grille[i][j] for i, j in chemin)
        if any(mot.startswith(prefixe) for mot in lexique):
            valides.append(chemin)
            pile += [chemin + [it] for it in adjacentes(chemin[-1], len(grille)) if it not in chemin]
    return valides


def mots(grille: Grille, lexique: list[str]) -> list[str]:
    trouves = []
    for ligne in range(len(grille)):
        for colonne in range(len(grille)):
            for chemin in chemins_valides(grille, (ligne, colonne), lexique):
                mot = "".join(grille[i][j] for i, j in chemin)
                if cherche(mot, lexique) and mot not in trouves:
                    trouves.append(mot)
    return trouves
