"""Sudokus as callers give them: a string, strings, or an array."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import isqrt
from typing import TYPE_CHECKING, Any

from ._errors import InputError, UsageError
from ._inputs import encoded, records
from ._replies import to_one_puzzle

if TYPE_CHECKING:
    from numpy.typing import NDArray

CELLS = (16, 36, 64, 81, 100, 144, 256, 625)

# A blank and the digits, and then what stands for any other number.
SYMBOLS = b"0123456789ABCDEFGHIJKLMNOP!"


@dataclass(frozen=True, slots=True)
class Array:
    """Grids as numbers, with 0 for a blank."""

    cells: NDArray[Any]
    """A row for each grid."""
    shape: tuple[int, ...]
    """The shape that they came in."""
    batch: tuple[int, ...]
    """The part of it that counts the grids."""

    def digits(self) -> NDArray[Any]:
        """The cells as bytes. The native part finds those that are too great for the grid."""
        import numpy as np

        with np.errstate(invalid="ignore"):
            digits = np.ascontiguousarray(self.cells, dtype=np.uint8)
        if self.cells.dtype != np.uint8 and (wrong := digits != self.cells).any():
            at, cell = np.argwhere(wrong)[0]
            side = isqrt(self.cells.shape[1])
            raise InputError(f"puzzles[{at}]: found {self.cells[at, cell]}, expected 0 to {side}")
        return digits

    def texts(self) -> list[str]:
        import numpy as np

        width = self.cells.shape[1]
        with np.errstate(invalid="ignore"):
            digits = self.cells.astype(np.uint8)
        digits[(digits != self.cells) | (digits > isqrt(width))] = len(SYMBOLS) - 1
        text = digits.tobytes().translate(SYMBOLS.ljust(256)).decode()
        # Zeros are blanks only to the digits' own alphabet, which a large grid might not show.
        text = text.replace("0", ".")
        return [text[start : start + width] for start in range(0, len(text), width)]

    def like(self, texts: Iterable[str | None]) -> NDArray[Any]:
        """Other grids, in the same shape. One that is None is blank."""
        import numpy as np

        blank, table = "." * self.cells.shape[1], bytes.maketrans(b"." + SYMBOLS[1:], bytes(range(len(SYMBOLS))))
        cells = bytearray("".join(text or blank for text in texts).encode().translate(table))
        return np.frombuffer(cells, np.uint8).reshape(self.shape)

    def each(self, values: Iterable[float | None]) -> NDArray[Any]:
        """A number for each grid, with NaN for None."""
        import numpy as np

        return np.array(list(values), dtype=np.float64).reshape(self.batch)


def grids(puzzles: Any, name: str = "puzzles") -> list[Any] | Array:
    """A batch as its items, or as an array if they are numbers."""
    if isinstance(puzzles, bytes | Mapping):
        raise UsageError(f"`{name}`: found a {type(puzzles).__name__}, expected a str, several, or an array")
    if not hasattr(puzzles, "__array__"):
        puzzles = records(puzzles)
        if not puzzles or puzzles[0] is None or isinstance(puzzles[0], str | bytes | Mapping):
            return list(puzzles)

    import numpy as np

    try:
        array = np.asarray(puzzles)
        if array.dtype == object and array.size and isinstance(array.flat[0], int | list | np.ndarray):
            array = np.array(array.tolist())
    except ValueError:
        raise InputError(f"`{name}`: the grids or their rows are not all of one length") from None
    if array.dtype.kind not in "iuf":
        if array.ndim != 1:
            raise UsageError(f"`{name}`: found a table of {array.dtype}, expected one column of str, or numbers")
        return list(array.tolist())
    shape = array.shape
    is_square = len(shape) >= 2 and shape[-1] == shape[-2] and shape[-1] ** 2 in CELLS
    # Sixteen rows of 16 are as many 4x4 puzzles, unless they have a digit that those cannot.
    if is_square and (shape != (16, 16) or array.max() > 4):
        return Array(array.reshape(-1, shape[-1] ** 2), shape, shape[:-2])
    if shape and shape[-1] in CELLS:
        return Array(array.reshape(-1, shape[-1]), shape, shape[:-1])
    raise InputError(f"`{name}`: found the shape {shape}, expected (N, 81) or (N, 9, 9), or those of another size")


def texts(batch: list[Any] | Array) -> list[str]:
    """The puzzles of a batch, as strings."""
    if isinstance(batch, Array):
        return batch.texts()
    for at, item in enumerate(batch):
        if not isinstance(item, str):
            raise InputError(f"puzzles[{at}]: found {item!r:.40}, expected a str")
        if not item.isascii():
            encoded(item)
    return batch


def one(puzzle: Any) -> str:
    """A single puzzle, as a string."""
    found = texts([puzzle] if isinstance(puzzle, str) else grids(puzzle, "puzzle"))
    if len(found) != 1:
        raise UsageError(f"found {len(found)} puzzles, expected one")
    return found[0]


def answers_to(puzzle: str, answers: Any) -> tuple[list[Any], bool]:
    """The answers that are given to one puzzle, and whether they came as several. A grid's own rows are one."""

    def count(text: object) -> int:
        return len(re.findall(r"[\w.]", str(text)))

    found, is_several = to_one_puzzle(answers, 2, None)
    cells = count(puzzle)
    if is_several:
        counts = [count(row) for row in found]
        is_one_grid = counts in ([1] * cells, [isqrt(cells)] * isqrt(cells))
        return ([found], False) if is_one_grid else (found, True)
    # A table of numbers is the rows of one grid, or a grid to a row.
    rows = found[0] if isinstance(found[0], list | tuple) else []
    if rows and all(hasattr(row, "__len__") and len(row) == cells for row in rows):
        return list(rows), True
    return found, False
