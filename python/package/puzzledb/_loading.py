"""The jobs that put puzzles, tables and lexicons in."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ._connection import Connection
from ._errors import UsageError
from ._inputs import File, Option, Rows, encoded, file_source, flags, is_file, listed, rows_source
from ._results import Imported, Lexicon, Refusal, UserTable


def _user_table(name: str, columns: list[tuple[str, str]], rows: int) -> UserTable:
    return UserTable(name=name, columns=dict(columns), rows=rows)


class Loading(Connection):
    def import_files(
        self,
        kind: str,
        files: File | Iterable[File],
        *,
        set: str | None = None,
        append: bool = False,
        replace: bool = False,
        drop_attempts: bool = False,
        solve: bool = False,
        column: str | None = None,
        labels: str | None = None,
        delimiter: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        skip_bad: bool = False,
        rejects: list[Refusal] | None = None,
        **options: Option,
    ) -> list[Imported]:
        """Loads each file as a set named after it, or all as `set`: all of it, or nothing.

        Loading the same content again adds nothing. A set that holds other content is refused, unless `append` or
        `replace` is given. Replacing keeps the puzzles that stay, and needs `drop_attempts` if one that goes has
        attempts. With `skip_bad` the good rows are kept, and the others are added to the list `rejects`. The other
        arguments say what a file does not, and `options` are the game's own. `solve` then solves the sets by the
        default method.
        """
        sources = [file_source(file) for file in listed(files)]
        if not sources:
            raise UsageError("`files`: found none, expected one or more")
        arguments: dict[str, object] = {"set": set, "append": append, "replace": replace, "options": flags(options)}
        arguments.update(column=column, labels=labels, delimiter=delimiter, encoding=encoding, sheet=sheet)
        arguments.update(skip_bad=skip_bad, drop_attempts=drop_attempts)
        imported = self._import("import", rejects, kind=kind, files=sources, **arguments)
        return self._made(imported, solve)

    def import_rows(
        self,
        kind: str,
        rows: Rows,
        *,
        set: str = "rows",
        append: bool = False,
        replace: bool = False,
        drop_attempts: bool = False,
        solve: bool = False,
        column: str | None = None,
        skip_bad: bool = False,
        rejects: list[Refusal] | None = None,
        **options: Option,
    ) -> Imported:
        """Loads a DataFrame, an Arrow table, an iterable of dicts or one of bare puzzles, as `import_files` would.

        An error's `line` counts dicts from 1. It counts a table's rows from 2, as its header is line 1.
        """
        source, bare = rows_source(rows, "rows")
        arguments: dict[str, object] = {"set": set, "append": append, "replace": replace, "options": flags(options)}
        arguments.update(column=column or bare, skip_bad=skip_bad, drop_attempts=drop_attempts)
        return self._made(self._import("import", rejects, kind=kind, files=[source], **arguments), solve)[0]

    def _made(self, sets: list[dict[str, Any]], solve: bool, threads: int | None = None) -> list[Imported]:
        made = [Imported(**fields) for fields in sets]
        for imported in made if solve else []:
            self._run("solve", set=imported.set, threads=threads)
        return made

    def _import(self, job: str, rejects: list[Refusal] | None, **arguments: object) -> Any:
        if rejects is not None and not (isinstance(rejects, list) and arguments["skip_bad"]):
            raise UsageError("`rejects` is a list to add the refused rows to, and needs `skip_bad=True`")
        imported, refused = self._run(job, rejects=rejects is not None, **arguments)
        if rejects is not None:
            rejects.extend(Refusal(**fields) for fields in refused)
        return imported

    def generate(
        self,
        kind: str,
        count: int | None = None,
        *,
        seed: int | None = None,
        set: str | None = None,
        append: bool = False,
        replace: bool = False,
        drop_attempts: bool = False,
        solve: bool = False,
        threads: int | None = None,
        **options: Option,
    ) -> Imported:
        """Makes a set, which is named after its seed unless `set` names it.

        The same seed gives the same puzzles on any machine. `options` are the game's own, such as `level="hard"`.
        """
        arguments = {"set": set, "append": append, "replace": replace, "drop_attempts": drop_attempts}
        made = self._run(
            "generate", kind=kind, count=count, seed=seed, threads=threads, options=flags(options), **arguments
        )
        return self._made(made, solve, threads)[0]

    def demo(self) -> None:
        """Imports and solves the sample sets, `demo-sudoku` and so on. It is safe to repeat."""
        self._run("demo")

    def import_table(
        self,
        name: str,
        rows: File | Rows,
        *,
        replace: bool = False,
        no_header: bool = False,
        column: str | None = None,
        delimiter: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        skip_bad: bool = False,
        rejects: list[Refusal] | None = None,
    ) -> UserTable:
        """Loads a file, a DataFrame or an iterable of dicts as a table of your own, to join with the puzzles."""
        source = file_source(rows) if is_file(rows) else rows_source(rows, "rows")[0]
        arguments: dict[str, object] = {"replace": replace, "no_header": no_header, "skip_bad": skip_bad}
        arguments.update(column=column, delimiter=delimiter, encoding=encoding, sheet=sheet)
        return _user_table(**self._import("import_table", rejects, name=name, rows=source, **arguments))

    def tables(self) -> list[UserTable]:
        """Your own tables."""
        return [_user_table(**fields) for fields in self._run("tables")]

    def remove_table(self, name: str) -> UserTable:
        """Deletes one of them, and returns what it was."""
        return _user_table(**self._run("remove_table", name=name))

    def import_lexicon(
        self,
        name: str,
        words: File | Iterable[str],
        *,
        qu: bool = False,
        shortest: int | None = None,
        letters: str | None = None,
        encoding: str | None = None,
        layout: str | None = None,
        skip_names: bool = False,
    ) -> int:
        """Loads a file or a list of words for Boggle, and returns how many it kept.

        With `qu` a Q tile reads QU. `letters` are those that do not simply lose their accents, as in `"ä=ae,ñ"`.
        `skip_names` leaves out the entries that have a capital.
        """
        source = file_source(words) if is_file(words) else ("words", encoded("\n".join(map(str, listed(words)))))
        arguments = {"qu": qu, "shortest": shortest, "letters": letters, "encoding": encoding}
        arguments.update(layout=layout or (None if is_file(words) else "lines"), skip_names=skip_names)
        return int(self._run("import_lexicon", name=name, words=source, **arguments))

    def lexicons(self) -> list[Lexicon]:
        """The lexicons that Boggle can use."""
        return [Lexicon(**fields) for fields in self._run("lexicons")]

    def remove_lexicon(self, name: str) -> int:
        """Deletes an imported lexicon, and returns how many results went with it."""
        return int(self._run("remove_lexicon", name=name))
