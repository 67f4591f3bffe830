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
    """Looks for a word among so many others, and counts how often it is compared."""
    count = 0

    def counting(name: str) -> Any:
        def compare(word: str, other: str) -> object:
            nonlocal count
            count += 1
            return getattr(str, name)(word, other)

        return compare

    methods = {f"__{it}__": counting(f"__{it}__") for it in ("eq", "ne", "lt", "le", "gt", "ge")}
    word = type("Word", (str,), {**methods, "__hash__": str.__hash__})(mot)
    return names["cherche"](word, [f"MOT{number:05}" for number in range(0, 2 * taille, 2)]), count


def words(names: dict[str, Any], grille: list[list[str]], lexique: list[str]) -> object:
    """What `mots` returns, or else what it prints."""
    with contextlib.redirect_stdout(io.StringIO()) as screen:
        result = names["mots"](grille, lexique)
    return screen.getvalue() if result is None else result
