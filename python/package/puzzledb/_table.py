"""The rows of a result."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl
    import pyarrow as pa

Cells: TypeAlias = tuple[bytes, bytes, bytes]
"""Some values of one column: the type of each, its number or length in eight bytes, and the texts end to end."""

# The types, as cells.rs numbers them too. Each can stand for those before it.
NULL, INTEGER, REAL, TEXT, BLOB = range(5)

ROWS_SHOWN = 20


class Table:
    """The rows of a query or an export.

    It keeps them in columns, and makes a Python object for each value only if `rows` is asked for.
    """

    __module__ = "puzzledb"

    columns: list[str]
    """The names of the columns."""
    changed: int
    """How many rows of the database the SQL changed."""

    def __init__(self, columns: list[tuple[str, int]], chunks: list[list[Cells]], changed: int) -> None:
        self.columns = [name for name, _ in columns]
        self.changed = changed
        self._declared = [declared for _, declared in columns]
        self._chunks = chunks

    def __len__(self) -> int:
        return sum(len(chunk[0][0]) for chunk in self._chunks)

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        chunks = (zip(*(_native.values(*cells) for cells in chunk), strict=True) for chunk in self._chunks)
        return chain.from_iterable(chunks)

    @cached_property
    def rows(self) -> list[tuple[Any, ...]]:
        """Each row's values, just as SQLite has them."""
        return list(self)

    def to_dicts(self) -> list[dict[str, Any]]:
        """Each row, by column."""
        names = self._distinct_names()
        return [dict(zip(names, row, strict=True)) for row in self]

    def to_arrow(self) -> pa.Table:
        """The rows as a pyarrow table.

        A column that mixes whole numbers and fractions is of floats, and one that mixes numbers and text is of
        text. A name that is repeated gets its column's number after it, as in `id_3`.
        """
        import pyarrow as pa

        columns = [
            _column([chunk[at] for chunk in self._chunks], declared) for at, declared in enumerate(self._declared)
        ]
        return pa.Table.from_arrays(columns, names=self._distinct_names())

    def to_pandas(self) -> pd.DataFrame:
        """The same as a pandas DataFrame. As in `pandas.read_sql`, NULL makes whole numbers floats."""
        import pandas as pd
        import pyarrow as pa

        # Before pandas 3 and pyarrow 19, an object is made of each string unless they are told otherwise.
        is_old = int(pd.__version__.split(".")[0]) < 3
        strings = pd.StringDtype("pyarrow") if is_old else pd.api.types.pandas_dtype("str")
        frame: pd.DataFrame = self.to_arrow().to_pandas(types_mapper={pa.large_string(): strings}.get)
        return frame

    def to_polars(self) -> pl.DataFrame:
        """The same as a polars DataFrame."""
        import polars as pl

        return pl.DataFrame(self.to_arrow())

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Lets DuckDB and any other reader of Arrow streams take the table."""
        return self.to_arrow().__arrow_c_stream__(requested_schema)

    def __repr__(self) -> str:
        return f"<puzzledb.Table of {len(self):,} rows: {', '.join(self.columns)}>"

    def _repr_html_(self) -> str:
        from html import escape

        def line(tag: str, values: tuple[object, ...]) -> str:
            texts = ("" if value is None else escape(str(value)) for value in values)
            # A notebook would take text between dollar signs for mathematics.
            return "<tr>" + "".join(f"<{tag}><code>{text}</code></{tag}>" for text in texts) + "</tr>"

        rows = "".join(line("td", row) for row in islice(self, ROWS_SHOWN))
        more = f"<p>{ROWS_SHOWN} of {len(self):,} rows</p>" if len(self) > ROWS_SHOWN else ""
        return f"<table><thead>{line('th', tuple(self.columns))}</thead><tbody>{rows}</tbody></table>{more}"

    def _distinct_names(self) -> list[str]:
        names: list[str] = []
        for number, name in enumerate(self.columns, 1):
            while name in names:
                name = f"{name}_{number}"
            names.append(name)
        return names


def _column(pieces: list[Cells], declared: int) -> pa.ChunkedArray:
    import pyarrow as pa

    found = [code for code in (INTEGER, REAL, TEXT, BLOB) if any(code in types for types, _, _ in pieces)]
    code = max(found, default=declared)
    arrow_type = [pa.null(), pa.int64(), pa.float64(), pa.large_string(), pa.large_binary()][code]
    return pa.chunked_array([_array(cells, code, arrow_type) for cells in pieces], arrow_type)


def _array(cells: Cells, code: int, arrow_type: pa.DataType) -> pa.Array:
    """Cells as an array of the type `code`, which shares their memory."""
    import numpy as np
    import pyarrow as pa

    types, words, data = cells
    codes, numbers = np.frombuffer(types, np.uint8), np.frombuffer(words, np.int64)
    if code == NULL:
        return pa.nulls(len(types))
    if code >= TEXT and (INTEGER in types or REAL in types):
        texts = [str(value) if isinstance(value, int | float) else value for value in _native.values(*cells)]
        return pa.array(texts, arrow_type)
    buffers: list[object]
    if code >= TEXT:
        buffers = [np.concatenate([[0], np.cumsum(numbers)]), data]
    elif code == REAL and INTEGER in types:
        buffers = [np.where(codes == INTEGER, numbers, numbers.view(np.float64))]
    else:
        buffers = [words]
    validity = pa.py_buffer(np.packbits(codes != NULL, bitorder="little")) if NULL in types else None
    return pa.Array.from_buffers(arrow_type, len(types), [validity, *map(pa.py_buffer, buffers)])
