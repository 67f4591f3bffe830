"""What callers give, in the forms that the native part reads."""

from __future__ import annotations

import io
import json
import math
import os
import sys
from collections.abc import Iterable, Mapping
from datetime import timedelta
from decimal import Decimal
from typing import IO, Any, TypeAlias

from ._errors import InputError, UsageError

Path: TypeAlias = str | os.PathLike[str]
File: TypeAlias = Path | IO[bytes] | IO[str]
"""The name of a file, or one that is open."""
Rows: TypeAlias = Any
"""A pandas or polars DataFrame, an Arrow table, a dict of columns, or any iterable of dicts."""
Option: TypeAlias = object
"""The value of a game's own option: what the command line takes, or the Python value that it stands for."""

Source: TypeAlias = str | tuple[str, bytes]

# The column of rows that are given as bare puzzles.
BARE = "puzzle"


def plain(value: object, name: str) -> Any:
    """An argument, in built-in types alone."""
    if value is None or type(value) in (bool, int, float, str, bytes):
        return value
    if isinstance(value, list | tuple | set | frozenset):
        items = [plain(item, name) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    if isinstance(value, dict):
        return {plain(key, name): plain(item, name) for key, item in value.items()}
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if hasattr(value, "tolist"):
        return plain(value.tolist(), name)
    if isinstance(value, str):
        return "".join(value)
    if isinstance(value, bytearray | memoryview):
        return bytes(value)
    if isinstance(value, int | float):
        return int(value) if isinstance(value, int) else float(value)
    raise UsageError(f"`{name}`: found a {type(value).__name__}, which it does not take")


def literal(value: object, name: str) -> str:
    """A puzzle, an answer or an option, as it would be typed."""
    return value if isinstance(value, str) else str(plain(value, name))


def flags(options: Mapping[str, Option]) -> list[tuple[str, str]]:
    """A game's own options, as the command line has them."""

    def text(name: str, value: object) -> str:
        if isinstance(value, range) and value.step == 1:
            value = (value.start, value.stop - 1)
        if isinstance(value, tuple | list) and name in ("rating", "clues", "size"):
            return ("x" if name == "size" else "..").join("" if end is None else str(end) for end in value)
        return "" if value is True else literal(value, name)

    given = ((name, value) for name, value in options.items() if value is not None and value is not False)
    return [(name.replace("_", "-"), text(name, value)) for name, value in given]


def listed(value: Any) -> list[Any]:
    """One thing or several, as several."""
    if value is None:
        return []
    return [value] if is_file(value) or not is_iterable(value) else list(value)


def is_iterable(value: object) -> bool:
    """An array of no dimensions only claims to be."""
    return isinstance(value, Iterable) and getattr(value, "ndim", 1) != 0


def is_file(value: object) -> bool:
    return isinstance(value, str | os.PathLike) or hasattr(type(value), "read")


def file_source(file: Any) -> Source:
    if isinstance(file, str | os.PathLike):
        return os.fsdecode(file)
    if not is_file(file):
        raise UsageError(f"found a {type(file).__name__}, expected a file or its name; `import_rows` takes rows")
    content = file.read()
    name = getattr(file, "name", None)
    name = os.path.basename(name).split(".")[0] if isinstance(name, str) else ""
    return name or "file", encoded(content) if isinstance(content, str) else bytes(content)


def encoded(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"found {text[error.start]!r}, which is half of a character") from None


def rows_source(rows: Rows, name: str) -> tuple[Source, str | None]:
    """Rows as the content of a file, and the column of their puzzles if they have no others."""
    if is_file(rows) or isinstance(rows, bytes):
        raise UsageError(f"found a {type(rows).__name__}, expected a DataFrame or an iterable of dicts")
    if isinstance(rows, Mapping):
        rows = _by_rows(rows)
    is_table = hasattr(type(rows), "columns") or hasattr(rows, "read_next_batch")
    if is_table and (table := _arrow(rows)) is not None:
        if (content := _parquet(table)) is not None:
            return (name, content), None
        rows = table
    items = records(rows)
    is_bare = bool(items) and not isinstance(items[0], Mapping)
    lines = (json_line({BARE: item} if is_bare else item, f"{name}[{at}]") for at, item in enumerate(items))
    return (name, b"".join(lines)), BARE if is_bare else None


def _by_rows(columns: Mapping[Any, Any]) -> list[dict[Any, Any]]:
    """A dict of columns, as a dict for each row."""
    lists = [list(it) if is_iterable(it) and not isinstance(it, str) else None for it in columns.values()]
    whole = [values for values in lists if values is not None and len(values) == len(lists[0] or ())]
    if len(whole) != len(lists):
        raise UsageError("found a dict, expected a list of them, or one whose values are columns of one length")
    return [dict(zip(columns, row, strict=True)) for row in zip(*whole, strict=True)]


def records(rows: Rows) -> list[Any]:
    """The items of any iterable, and the rows of a table as dicts."""
    if _is_pandas(rows):
        return list(rows.to_dict("records"))
    for method in ("to_dicts", "to_pylist"):
        if hasattr(rows, method):
            return list(getattr(rows, method)())
    if not is_iterable(rows):
        raise UsageError(f"found a {type(rows).__name__}, expected a DataFrame or an iterable")
    return list(rows)


def json_line(row: object, name: str) -> bytes:
    if not isinstance(row, Mapping):
        raise InputError(f"{name}: found a {type(row).__name__}, expected a dict")
    try:
        values = {str(key): None if is_missing(value) else value for key, value in row.items()}
        try:
            line = json.dumps(values, default=_for_json, allow_nan=False)
        except ValueError:
            line = json.dumps(_finite(json.loads(json.dumps(values, default=_for_json))))
        return line.encode() + b"\n"
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"{name}: {error}") from None


def is_missing(value: object) -> bool:
    """Whether it is None, NaN, or what pandas has in their place."""
    return value is None or (isinstance(value, float) and math.isnan(value)) or type(value).__name__ in _MISSING


_MISSING = ("NAType", "NaTType")


def _for_json(value: Any) -> object:
    """What stands for a value that JSON lacks, as it would from Parquet."""
    if is_missing(value):
        return None
    if isinstance(value, timedelta):
        return value.total_seconds()
    if isinstance(value, Decimal):
        number = int(value) if value.is_finite() and value == int(value) else float(value)
        return number if value.is_nan() or Decimal(repr(number)) == value else str(value)
    kind = getattr(getattr(value, "dtype", None), "kind", None)
    if kind == "m":
        return (value / sys.modules["numpy"].timedelta64(1, "s")).tolist()
    if kind == "M":
        return value.astype("datetime64[us]").tolist()
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _finite(value: object) -> object:
    """A value of JSON with None for each NaN, and text for each infinity."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_finite(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    return value


def _is_pandas(rows: object) -> bool:
    return "pandas" in sys.modules and isinstance(rows, sys.modules["pandas"].DataFrame)


def _arrow(rows: Rows) -> Any:
    """A table as pyarrow's; None if a column mixes types, which only JSON can."""
    import pyarrow as pa

    polars = sys.modules.get("polars")
    try:
        if polars and isinstance(rows, polars.DataFrame):
            # Its stream has views of strings, which older releases of pyarrow cannot write.
            return None if polars.Object in rows.dtypes else rows.to_arrow()
        return pa.table(rows)
    except (pa.ArrowException, TypeError, OverflowError):
        return None
    except ValueError as error:
        raise InputError(str(error)) from None


def _parquet(table: Any) -> bytes | None:
    """A pyarrow table as Parquet in memory; None if it has a type that cannot be written so."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    content = io.BytesIO()
    try:
        pq.write_table(table, content, compression="none", use_dictionary=False, write_statistics=False)
    except pa.ArrowNotImplementedError:
        return None
    return content.getvalue()
