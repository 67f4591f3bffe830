"""The database, and the jobs that show it."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Iterable

from ._errors import Error, UsageError
from ._inputs import Option, Path, flags, listed
from ._loading import Loading
from ._puzzle import Picture
from ._querying import Querying
from ._sets import Sets
from ._solving import Solving

MOST_STUDENTS = 10_000


class Database(Loading, Solving, Querying, Sets):
    """A puzzle database: the same file, and the same jobs, as the `puzzledb` command's.

    Its methods are named as the commands, and their keyword arguments as the flags. `kind`, `set`, `id` and `where`
    choose puzzles; `where` is an SQL condition on a puzzle's columns, its result and its rating.

    Each job runs in a helper process, and opens the file only for as long as it takes. So a `Database` can be shared
    between threads, pickled and forked, and `sqlite3` can safely have the same file open.
    """

    __module__ = "puzzledb"

    def show(
        self,
        kind: str,
        id: int | str,
        *,
        method: str | None = None,
        puzzle_only: bool = False,
        output: Path | None = None,
        **options: Option,
    ) -> Picture:
        """Draws the puzzle with this id or name, and its best result or that of `method`. `output` saves the SVG."""
        arguments = {"method": method, "puzzle_only": puzzle_only, "output": output, "options": flags(options)}
        return Picture(*self._run("show", kind=kind, id=id, **arguments))

    def report(
        self,
        kind: str | None = None,
        *,
        set: str | None = None,
        where: str | None = None,
        limit: int | None = None,
        output: Path | None = None,
    ) -> str:
        """One HTML page of charts and of `limit` pictures from each set. `output` saves it too."""
        return str(self._run("report", kind=kind, set=set, where=where, limit=limit, output=output))

    def worksheet(
        self,
        set: str | None = None,
        *,
        where: str | None = None,
        title: str | None = None,
        lang: str = "en",
        limit: int | None = None,
        per_page: int | None = None,
        students: int | Iterable[str] | None = None,
        seed: int = 0,
        unfiltered: bool = False,
        paper: str | None = None,
        colour: bool = False,
        large_print: bool = False,
        output: Path | None = None,
        key: Path | None = None,
    ) -> str:
        """A set as an HTML page to print, with the keys last. `output` saves it too, as HTML or as a PDF.

        With `key`, the keys go to that file instead. `paper` is `a4`, `a5`, `letter` or a size such as `6x9`.
        `students`, their names or their number, each get a sheet of puzzles dealt at random. `lang` is `en` or `fr`.
        `unfiltered` keeps slurs and obscenities in Boggle's keys.
        """
        if isinstance(students, int) and not 1 <= students <= MOST_STUDENTS:
            raise UsageError(f"`students`: found {students}, expected 1 to {MOST_STUDENTS}")
        names = [""] * students if isinstance(students, int) else listed(students)
        arguments = {"title": title, "lang": lang, "limit": limit, "per_page": per_page, "seed": seed}
        arguments["unfiltered"] = unfiltered
        looks = {"paper": paper, "colour": colour, "large_print": large_print, "output": output, "key": key}
        return str(self._run("worksheet", set=set, where=where, students=names, **arguments, **looks))

    def book(self, recipe: Path, *, output: Path) -> int:
        """Writes the PDF of a book to `output`, and returns its number of pages. Nothing is stored.

        `recipe` is a TOML file, or its text, which is told from a name by having several lines.
        """
        is_text = isinstance(recipe, str) and "\n" in recipe
        return int(self._run("book", output=output, **{"text" if is_text else "recipe": recipe}))

    def serve(self, *, port: int | None = None, open: bool = True) -> None:
        """Runs the web app until Ctrl-C, and prints its address. Port 0 takes a free one."""
        command = [sys.executable, "-P", "-m", "puzzledb", "--db", self.path, "serve"]
        command += [] if port is None else ["--port", str(port)]
        command += ["--no-open"] * (not open) + ["--read-only"] * bool(self.read_only)
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                # A notebook shows only what goes through Python.
                for line in server.stdout or ():
                    print(line, end="", flush=True)
            finally:
                server.terminate()
        if server.returncode in (1, 2):
            raise Error("the web app could not start; its reason is on standard error")
