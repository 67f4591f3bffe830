"""Part of the lab kit: what the Boggle paper allows of each answer, worked out by plain search."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from lab_marking import Judge, Wrong

Cell = tuple[int, int]
Path = tuple[Cell, ...]
Grid = list[list[str]]

# The fewest cells of a path.
READINGS = {("6",): ["1", "2"], ("7",): ["1", "2"]}

FACES = (
    "ETUKNO EVGTIN DECAMP IELRUW EHIFSE RECALS ENTDOS OFXRIA NAVEDZ EIOATA GLENYU BMAQJO TLIBRA SPULTE AIMSOR ENHRIS"
)
DICE = FACES.split()

# A fair draw strays this many standard deviations less than once in a million tests.
DEVIATIONS = 7
MOST_COMPARISONS = 80


def neighbours(cell: Cell, side: int) -> list[Cell]:
    cells = itertools.product(range(side), repeat=2)
    return [(i, j) for i, j in cells if max(abs(i - cell[0]), abs(j - cell[1])) == 1]


def paths(start: Cell, side: int, goes_on: Callable[[Path], bool]) -> Iterator[Path]:
    near = {cell: neighbours(cell, side) for cell in [(i, j) for i in range(side) for j in range(side)]}
    layer: list[Path] = [(start,)]
    while layer := list(filter(goes_on, layer)):
        yield from layer
        layer = [(*path, cell) for path in layer for cell in near[path[-1]] if cell not in path]


def prefix_paths(grid: Grid, start: Cell, lexicon: list[str]) -> Iterator[Path]:
    prefixes = {word[:length] for word in lexicon for length in range(len(word) + 1)}
    return paths(start, len(grid), lambda path: spelt(grid, path) in prefixes)


def spelt(grid: Grid, path: Path) -> str:
    return "".join(grid[i][j] for i, j in path)


def unless_same(got: Any, expected: list[Any]) -> Wrong | None:
    """The order is free. A long list is shown by what it lacks, or has too much of."""
    if not isinstance(got, tuple):
        return Wrong(expected)
    if lacking := list(Counter(expected) - Counter(got)):
        return Wrong(f"{len(expected)}, with {lacking[0]}", f"{len(expected)}, dont {lacking[0]}")
    if extra := list(Counter(got) - Counter(expected)):
        return Wrong(f"{len(expected)}, each once", f"{len(expected)}, une fois chacun", f"{len(got)}: {extra[0]}...")
    return None


def can_be_shown(tiles: tuple[str, ...]) -> bool:
    """Whether each tile can have a die of its own."""
    tile_of: dict[str, int] = {}

    def place(at: int, tried: set[str]) -> bool:
        for die in DICE:
            if tiles[at] in die and die not in tried:
                tried.add(die)
                if die not in tile_of or place(tile_of[die], tried):
                    tile_of[die] = at
                    return True
        return False

    return len(tiles) == 16 and all(len(it) == 1 for it in tiles) and all(place(at, set()) for at in range(16))


def draws(got: Any, _: str, tirages: int) -> Wrong | None:
    grids = [tuple(str(tile).upper() for tile in grid) for grid in got]
    if odd := next((grid for grid in grids if not can_be_shown(grid)), None):
        return Wrong("one face of each of the 16 dice", "une face de chacun des 16 dés", " ".join(odd))
    if () in grids:
        return Wrong("16 letters", "16 lettres", "[]")
    if (different := len({tuple(sorted(grid)) for grid in grids})) < 0.9 * tirages:
        rolled = "each die rolled on its own", "chaque dé lancé pour lui-même"
        return Wrong(*rolled, f"{different} / {tirages}")
    faces = Counter("".join(DICE))
    places = [("", "", range(16))] + [(f" on tile {at}", f" en case {at}", range(at, at + 1)) for at in range(16)]
    for english, french, tiles in places if tirages > 1 else []:
        seen = Counter(grid[at] for grid in grids for at in tiles)
        for letter, count in faces.items():
            mean = tirages * len(tiles) * count / 96
            if abs(seen[letter] - mean) > DEVIATIONS * mean**0.5:
                about = f"{letter}{english} about {mean:.0f} times", f"{letter}{french} environ {mean:.0f} fois"
                return Wrong(*about, str(seen[letter]))
    return None


def adjacentes(got: Any, _: str, case: Cell, n: int) -> Wrong | None:
    return Wrong(neighbours(case, n)) if unless_same(got, neighbours(case, n)) else None


def cherche(got: Any, _: str, mot: str, liste: list[str]) -> Wrong | None:
    return None if got == (mot in liste) else Wrong(mot in liste)


def comparisons(got: Any, _: str, mot: str, taille: int) -> Wrong | None:
    expected = int(mot[3:]) in range(0, 2 * taille, 2)
    if got[0] != expected:
        return Wrong(expected, got=repr(got[0]))
    most = (
        f"at most {MOST_COMPARISONS} comparisons, by halving",
        f"au plus {MOST_COMPARISONS} comparaisons, par fourchettes",
    )
    return Wrong(*most, str(got[1])) if got[1] > MOST_COMPARISONS else None


def chemins(got: Any, reading: str, case: Cell, n: int) -> Wrong | None:
    return unless_same(got, [it for it in paths(case, n, lambda _: True) if len(it) >= int(reading)])


def chemins_valides(got: Any, reading: str, grille: Grid, case: Cell, lexique: list[str]) -> Wrong | None:
    return unless_same(got, [it for it in prefix_paths(grille, case, lexique) if len(it) >= int(reading)])


def words(got: Any, _: str, grille: Grid, lexique: list[str]) -> Wrong | None:
    """A word may come once for each path that spells it."""
    cells = [(i, j) for i in range(len(grille)) for j in range(len(grille))]
    expected = {spelt(grille, it) for cell in cells for it in prefix_paths(grille, cell, lexique)} & set(lexique)
    found = got
    if isinstance(got, str):
        # What starts no word of the lexicon is a heading or a remark.
        found = [it for it in re.findall(r"\b[A-Z]{2,}\b", got) if any(word.startswith(it) for word in lexique)]
    return unless_same(tuple(dict.fromkeys(found)) if isinstance(found, (tuple, list)) else found, sorted(expected))


FUNCTIONS: list[Judge] = [draws, adjacentes, cherche, comparisons, chemins, chemins_valides, words]
JUDGES = {judge.__name__: judge for judge in FUNCTIONS}
WRITTEN: dict[str, Judge] = {}
