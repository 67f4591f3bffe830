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


def verdict(names: dict[str, Any], solutionpartielle: list[str]) -> object:
    """A verdict may be a word, or the value of a constant of the program's that is named so."""
    result = names["examine"](solutionpartielle)
    named = [name for name in __all__ if type(names[name]) is type(result) and names[name] == result]
    if len({name[:3] for name in named}) == 1:
        return named[0]
    return getattr(result, "name", result)


def printed(names: dict[str, Any], solutionpartielle: list[str]) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as screen:
        names["solve"](solutionpartielle)
    return screen.getvalue()
