"""Part of the lab kit: the paper's dice, which a program has without importing them, and how it is called."""

from __future__ import annotations

import contextlib
import io
import random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["DES"]

FACES = (
    "ETUKNO EVGTIN DECAMP IELRUW EHIFSE RECALS ENTDOS OFXRIA NAVEDZ EIOATA GLENYU BMAQJO TLIBRA SPULTE AIMSOR ENHRIS"
)
DES = [list(faces) for faces in FACES.split()]


def draws(names: dict[str, Any], tirages: int) -> list[list[object]]:
    """The tiles of each grid, whether it is a list of rows or one list."""
    random.seed(0)
    grids = (names["tirage"]() for _ in range(tirages))
    return [[tile for row in grid for tile in row] for grid in grids]


def comparisons(names: dict[str, Any], mot: str, taille: int) -> tuple[object, int]:
    """Looks for a word among so many others, and counts the comparisons or, if they are more, the words read."""
    counts: dict[type, int] = {str: 0, list: 0}

    def counting(base: type, name: str, cost: int = 1) -> Any:
        def method(self: object, *others: object) -> object:
            counts[base] += cost
            return getattr(base, name)(self, *others)

        return method

    methods = {f"__{it}__": counting(str, f"__{it}__") for it in ("eq", "ne", "lt", "le", "gt", "ge")}
    word = type("Word", (str,), {**methods, "__hash__": str.__hash__})
    methods = {"__getitem__": counting(list, "__getitem__"), "__iter__": counting(list, "__iter__", taille)}
    liste = type("Words", (list,), methods)(word(f"MOT{number:05}") for number in range(0, 2 * taille, 2))
    return names["cherche"](word(mot), liste), max(counts.values())


def words(names: dict[str, Any], grille: list[list[str]], lexique: list[str]) -> object:
    """The words that `mots` returns, or else what it prints."""
    with contextlib.redirect_stdout(io.StringIO()) as screen:
        result = names["mots"](grille, lexique)
    return screen.getvalue() if result is None or isinstance(result, int) else result
