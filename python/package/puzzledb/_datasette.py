"""The plugin for Datasette: the functions, pictures of puzzles, and the stored queries."""

import base64
import re
import sqlite3
from collections.abc import Awaitable, Callable
from typing import Any

from datasette import hookimpl
from datasette.database import QueryInterrupted
from datasette.utils import sqlite3 as datasette_sqlite3
from markupsafe import Markup

from . import _native, sqlite

# The views with a row for each puzzle or result. Each starts with its kind, or has it as a column.
_VIEWS = re.compile(r"(?P<kind>[a-z]+)_(grid|board|position|result)|puzzle")

# A page has a hundred rows, so a picture of more bytes is left out.
_LARGEST_PICTURE = 300_000


@hookimpl
def prepare_connection(conn: sqlite3.Connection) -> None:
    if sqlite.can_load(conn):
        sqlite.load(conn)
        # Visitors share the connection, so none may change its limits. Each reads as it does with no argument.
        for name in ("puzzledb_timeout", "puzzledb_memory"):
            [(limit,)] = conn.execute(f"SELECT {name}()").fetchall()
            conn.create_function(name, 1, _constant(limit))


def _constant(limit: float) -> Callable[[object], float]:
    return lambda _: limit


@hookimpl(optionalhook=True)
async def canned_queries(datasette: Any, database: str) -> dict[str, dict[str, object]]:
    db = datasette.get_database(database)
    if not await _is_ours(db):
        return {}
    saved = await db.execute("SELECT name, sql FROM saved_query")
    queries = _native.stored_queries([tuple(row) for row in saved])
    return {
        name: {"sql": sql, "title": name, "description": summary, "hide_sql": True} for name, summary, sql in queries
    }


@hookimpl
def render_cell(
    row: Any, value: object, column: str, table: str | None, database: str, datasette: Any
) -> Markup | Awaitable[Markup | None] | None:
    if table is None and isinstance(value, str) and value.startswith("<svg ") and len(value) <= _LARGEST_PICTURE:
        return _image(value)
    if table == "Grille" and column == "nom":
        return _pictured(datasette.get_database(database), "rockse", row["id_grille"], value)
    if column == "id" and (view := _VIEWS.fullmatch(table or "")):
        kind = dict(row).get("kind", view["kind"])
        return _pictured(datasette.get_database(database), kind, value, value)
    return None


async def _is_ours(db: Any) -> bool:
    return bool(await db.table_exists("set_draft") and await db.table_exists("saved_query"))


async def _pictured(db: Any, kind: object, puzzle: object, label: object) -> Markup | None:
    """A cell's value above its puzzle. One that is ill-formed, or is no puzzle after all, keeps its plain value."""
    try:
        svg = (await db.execute("SELECT puzzle_picture(?, ?)", [kind, puzzle], log_sql_errors=False)).single_value()
    except (datasette_sqlite3.Error, QueryInterrupted):
        return None
    if svg is None or len(svg) > _LARGEST_PICTURE:
        return None
    return Markup("{}<br>{}").format("" if label is None else label, _image(svg))


def _image(svg: str) -> Markup:
    """As an image, a picture can run no script, whoever wrote it."""
    data = base64.b64encode(svg.encode()).decode()
    style = "max-width: 15em; max-height: 15em"
    return Markup('<img alt="A puzzle" style="{}" src="data:image/svg+xml;base64,{}">').format(style, data)
