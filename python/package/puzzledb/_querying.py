"""The jobs whose result is rows."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, overload

from ._connection import Connection
from ._errors import UsageError
from ._inputs import Path, listed
from ._results import Comparison, Query
from ._table import Table

Parameters: TypeAlias = Mapping[str, object] | None


def _pairs(parameters: Parameters) -> list[tuple[str, object]]:
    if parameters is not None and not isinstance(parameters, Mapping):
        raise UsageError('`parameters`: expected a dict, such as {"id": 1} for `:id`')
    return list((parameters or {}).items())


class Querying(Connection):
    def _rows(self, job: str, **arguments: Any) -> Table | int:
        if arguments["output"] is None and (arguments["format"] or arguments["raw"]):
            raise UsageError("`format` and `raw` need `output`")
        (changed, written), listener = self._listen(job, **arguments)
        return listener.table(changed) if arguments["output"] is None else int(written)

    @overload
    def sql(
        self,
        sql: str,
        parameters: Parameters = None,
        *,
        output: None = None,
        write: bool = False,
        timeout: float | None = None,
    ) -> Table: ...
    @overload
    def sql(
        self,
        sql: str,
        parameters: Parameters = None,
        *,
        output: Path,
        format: str | None = None,
        raw: bool = False,
        write: bool = False,
        timeout: float | None = None,
    ) -> int: ...
    def sql(
        self,
        sql: str,
        parameters: Parameters = None,
        *,
        output: Path | None = None,
        format: str | None = None,
        raw: bool = False,
        write: bool = False,
        timeout: float | None = None,
    ) -> Table | int:
        """Runs your SQL, with a value in `parameters` for each `:name`, and gives the rows of its last query.

        It can change nothing unless `write` is given; its statements then take effect together or not at all. It can
        call the solvers, as in `sudoku_solve(puzzle)`. With `output` the rows go to a file, as in `export`.
        """
        arguments = {"output": output, "format": format, "raw": raw, "write": write, "timeout": timeout}
        return self._rows("sql", sql=sql, parameters=_pairs(parameters), **arguments)

    @overload
    def query(
        self,
        name: str,
        parameters: Parameters = None,
        /,
        *,
        output: None = None,
        format: None = None,
        raw: bool = False,
        timeout: float | None = None,
        **more: object,
    ) -> Table: ...
    @overload
    def query(
        self,
        name: str,
        parameters: Parameters = None,
        /,
        *,
        output: Path,
        format: str | None = None,
        raw: bool = False,
        timeout: float | None = None,
        **more: object,
    ) -> int: ...
    def query(
        self,
        name: str,
        parameters: Parameters = None,
        /,
        *,
        output: Path | None = None,
        format: str | None = None,
        raw: bool = False,
        timeout: float | None = None,
        **more: object,
    ) -> Table | int:
        """Runs a stored query. Its parameters may be keyword arguments: `query("sudoku-leaks", a="x", b="y")`."""
        arguments = {"output": output, "format": format, "raw": raw, "timeout": timeout}
        return self._rows("query", name=name, parameters=_pairs(parameters) + _pairs(more), **arguments)

    @overload
    def export(
        self,
        kind: str | None = None,
        *,
        output: None = None,
        set: str | None = None,
        where: str | None = None,
        method: str | None = None,
        columns: str | Iterable[str] | None = None,
    ) -> Table: ...
    @overload
    def export(
        self,
        kind: str | None = None,
        *,
        output: Path,
        format: str | None = None,
        raw: bool = False,
        set: str | None = None,
        where: str | None = None,
        method: str | None = None,
        columns: str | Iterable[str] | None = None,
    ) -> int: ...
    def export(
        self,
        kind: str | None = None,
        *,
        output: Path | None = None,
        format: str | None = None,
        raw: bool = False,
        set: str | None = None,
        where: str | None = None,
        method: str | None = None,
        columns: str | Iterable[str] | None = None,
    ) -> Table | int:
        """The puzzles of a kind or a set in their imported order, with their other columns and their best results.

        `columns` picks from those and from what `where` can see, and `"a AS b"` renames one. With `output` the rows
        go to a file in the format of its ending, such as `.parquet`, and their number is returned. `raw` leaves CSV
        text such as `=1+1` without the apostrophe that guards it.
        """
        picked = columns.split(",") if isinstance(columns, str) else listed(columns)
        arguments = {"output": output, "format": format, "raw": raw, "method": method, "columns": picked}
        return self._rows("export", kind=kind, set=set, where=where, **arguments)

    @overload
    def tasks(
        self,
        kind: str | None = None,
        *,
        output: None = None,
        set: str | None = None,
        where: str | None = None,
        lang: str = "en",
        traces: bool = False,
        unfiltered: bool = False,
    ) -> Table: ...
    @overload
    def tasks(
        self,
        kind: str | None = None,
        *,
        output: Path,
        format: str | None = None,
        raw: bool = False,
        set: str | None = None,
        where: str | None = None,
        lang: str = "en",
        traces: bool = False,
        unfiltered: bool = False,
    ) -> int: ...
    def tasks(
        self,
        kind: str | None = None,
        *,
        output: Path | None = None,
        format: str | None = None,
        raw: bool = False,
        set: str | None = None,
        where: str | None = None,
        lang: str = "en",
        traces: bool = False,
        unfiltered: bool = False,
    ) -> Table | int:
        """The puzzles of a kind or a set as `puzzledb.tasks` gives them. `output` is as for `export`."""
        arguments = {"output": output, "format": format, "raw": raw, "lang": lang, "traces": traces}
        return self._rows("tasks", kind=kind, set=set, where=where, unfiltered=unfiltered, **arguments)

    def queries(self) -> list[Query]:
        """The stored queries: those built in, and those saved in this database."""
        return [Query(**fields) for fields in self._run("queries")]

    def save_query(self, name: str, sql: str) -> None:
        """Keeps a query in the database, in place of any other of that name."""
        self._run("save_query", name=name, sql=sql)

    def forget_query(self, name: str) -> None:
        """Deletes a saved query."""
        self._run("forget_query", name=name)

    def compare(
        self, sql: str, reference: str, parameters: Parameters = None, *, timeout: float | None = None
    ) -> Comparison:
        """Compares the rows of a student's SQL with those of the stored query `reference`."""
        found = self._run("compare", sql=sql, reference=reference, parameters=_pairs(parameters), timeout=timeout)
        return Comparison(**found)
