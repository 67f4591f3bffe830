"""Part of the lab kit: the three verdicts, which a program has without importing them, and how it is called."""

from __future__ import annotations

import contextlib
import io

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["ABANDON", "ACCEPT", "ACCEPTE", "ACCEPTÉ", "CONTINUE"]

ACCEPT = ACCEPTE = ACCEPTÉ = "ACCEPTÉ"
ABANDON = "ABANDON"
CONTINUE = "CONTINUE"


def meaning(names: dict[str, Any], value: object) -> object:
    """A verdict may be a word, or the value of a constant of the program's that is named so."""
    named = [name for name in __all__ if type(names[name]) is type(value) and names[name] == value]
    if len({name[:3] for name in named}) == 1:
        return named[0]
    return getattr(value, "name", value)


def verdict(names: dict[str, Any], solutionpartielle: list[str]) -> object:
    return meaning(names, names["examine"](solutionpartielle))


def constants(names: dict[str, Any]) -> dict[str, object]:
    """A function that stands in for one of a program's gives verdicts that equal the program's own."""

    class Verdict(str):
        __hash__ = str.__hash__

        def __eq__(self, other: object) -> bool:
            return str(meaning(names, other)).upper()[:6] == self[:6]

        def __ne__(self, other: object) -> bool:
            return not self == other

    return {name: Verdict(globals()[name]) for name in __all__}


def printed(names: dict[str, Any], solutionpartielle: list[str]) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as screen:
        names["solve"](solutionpartielle)
    return screen.getvalue()
