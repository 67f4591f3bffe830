"""The jobs that solve, rate and judge."""

from __future__ import annotations

from collections.abc import Iterable

from ._connection import Connection
from ._inputs import File, Option, Path, Rows, file_source, flags, is_file, listed, rows_source
from ._replies import reply
from ._results import BestBoard, Forms, Mark, Marked, Merged, Problem, Ratings, ShardFile, Solved, Verified


class Solving(Connection):
    def solve(
        self,
        kind: str | None = None,
        *,
        set: str | None = None,
        id: int | str | None = None,
        where: str | None = None,
        method: str | None = None,
        timeout: float | None = None,
        memory: int | None = None,
        threads: int | None = None,
        again: bool = False,
        **options: Option,
    ) -> list[Solved]:
        """Solves what has no result yet by this method, on every core, and gives a summary for each kind.

        `timeout` in seconds and `memory` in MB are for each puzzle. It commits as it goes, so after Ctrl-C it goes
        on where it stopped. `again` retries puzzles that have a result, and `options` are the method's own.
        """
        plan = {"method": method, "timeout": timeout, "memory": memory, "threads": threads, "again": again}
        return [
            Solved(
                kind=run["kind"],
                method=run["method"]["name"],
                options=run["method"]["options"],
                **{name: run["tally"][name] for name in ("statuses", "changed", "seconds")},
            )
            for run in self._run("solve", kind=kind, set=set, id=id, where=where, options=flags(options), **plan)
        ]

    def rate(
        self,
        *,
        set: str | None = None,
        id: int | str | None = None,
        where: str | None = None,
        steps: bool = False,
        timeout: float | None = None,
        memory: int | None = None,
        threads: int | None = None,
    ) -> Ratings:
        """Rates the Sudokus that have no rating yet, for the view `sudoku_rating`; with `steps`, `sudoku_step` too."""
        budget = {"timeout": timeout, "memory": memory, "threads": threads}
        return Ratings(**self._run("rate", set=set, id=id, where=where, steps=steps, **budget))

    def canonicalize(self, *, set: str | None = None, where: str | None = None, threads: int | None = None) -> Forms:
        """Stores each 9x9 Sudoku's least form, for the queries `sudoku-duplicates` and `sudoku-overlap`."""
        return Forms(**self._run("canonicalize", set=set, where=where, threads=threads))

    def best_boards(
        self,
        size: int | str | tuple[int, int] = 4,
        *,
        lexicon: str | None = None,
        dice: Option = None,
        prove: bool = False,
        at_least: int | None = None,
        set: str = "boggle-best",
        seed: int | None = None,
        runs: int = 48,
        timeout: float | None = None,
        threads: int | None = None,
    ) -> list[BestBoard]:
        """Anneals for the highest-scoring Boggle board that `dice` can show, or of any letters, and stores it.

        `prove` goes on to a proof, which commits as it goes; with `at_least` it lists every board of that score.
        """
        arguments: dict[str, object] = {"lexicon": lexicon, "prove": prove, "at_least": at_least, "set": set}
        arguments.update(seed=seed, runs=runs, timeout=timeout, threads=threads)
        boards = self._run("best_boards", options=flags({"size": size, "dice": dice}), **arguments)
        return [BestBoard(**fields) for fields in boards]

    def check(
        self,
        kind: str,
        id: int | str,
        answer: object,
        *,
        set: str | None = None,
        extract: bool = False,
        save: str | None = None,
        source: str | None = None,
        method: str | None = None,
        **options: Option,
    ) -> Mark:
        """Judges an answer to the puzzle with this id or name. A bad answer is a `Mark`, never an error.

        `extract` marks a reply on what it finally says. `save` keeps it in the view `attempt`, as that player's.
        The same answer is kept once for each `source`, so give each run its own.
        With `method`, the answer must be what that method gives.
        """
        arguments = {"set": set, "extract": extract, "save": save, "method": method, "options": flags(options)}
        return Mark(**self._run("check", kind=kind, id=id, answer=reply(answer), source=source, **arguments))

    def check_answers(
        self,
        kind: str,
        answers: File | Rows,
        *,
        set: str | None = None,
        extract: bool = False,
        save: str | None = None,
        source: str | None = None,
        method: str | None = None,
        column: str | None = None,
        puzzle_column: str | None = None,
        delimiter: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        skip_bad: bool = False,
        **options: Option,
    ) -> Marked:
        """Does what `check` does for a file, a DataFrame or an iterable of dicts, on every core.

        They need a column of answers, which `column` may name, and one with each puzzle's id, its name or the puzzle
        itself, which `puzzle_column` may. Either may be a path such as `doc.puzzle`. `save=""` keeps the answers under
        the names in a `player` or `model` column. `source` names the run, instead of its file.
        """
        rows = file_source(answers) if is_file(answers) else rows_source(answers, "answers")[0]
        arguments: dict[str, object] = {"set": set, "extract": extract, "save": save, "method": method}
        arguments.update(column=column, delimiter=delimiter, encoding=encoding, sheet=sheet, skip_bad=skip_bad)
        arguments.update(puzzle_column=puzzle_column, source=source)
        marked, listener = self._listen("check_answers", kind=kind, answers=rows, options=flags(options), **arguments)
        return Marked(**marked, table=listener.table())

    def check_again(self, kind: str, *, set: str | None = None) -> Marked:
        """Marks the kept attempts afresh, each with the options that it was saved with.

        Editing a puzzle or replacing its lexicon leaves its attempts `unmarked` until then.
        """
        marked, listener = self._listen("check_again", kind=kind, set=set)
        return Marked(**marked, table=listener.table())

    def verify(
        self,
        kind: str | None = None,
        *,
        set: str | None = None,
        id: int | str | None = None,
        where: str | None = None,
        deep: bool = False,
        timeout: float | None = None,
        memory: int | None = None,
        threads: int | None = None,
        **options: Option,
    ) -> Verified:
        """Checks that every stored answer is legal and adds up. `deep` proves optima and counts again too."""
        arguments: dict[str, object] = {"deep": deep, "timeout": timeout, "memory": memory, "threads": threads}
        arguments.update(kind=kind, set=set, id=id, where=where, options=flags(options))
        counts, found = self._run("verify", **arguments)
        problems = [Problem(**fields | {"method": fields["method"] and fields["method"]["name"]}) for fields in found]
        return Verified(**counts | {"problems": problems})

    def shard(
        self,
        parts: int,
        *,
        output: Path = "shards",
        kind: str | None = None,
        set: str | None = None,
        where: str | None = None,
        method: str | None = None,
        lacking: str | None = None,
        **options: Option,
    ) -> list[ShardFile]:
        """Splits the unsolved work into databases in the folder `output`, which other machines can solve.

        With `lacking`, it deals the Sudokus that lack `ratings`, `steps` or `forms` instead.
        """
        arguments = {"kind": kind, "set": set, "where": where, "method": method, "lacking": lacking}
        shards = self._run("shard", parts=parts, output=output, options=flags(options), **arguments)
        return [ShardFile(**fields) for fields in shards]

    def merge(self, shards: Path | ShardFile | Iterable[Path | ShardFile]) -> list[Merged]:
        """Brings the results of shards home. Merging a shard again changes nothing."""
        paths = [shard.path if isinstance(shard, ShardFile) else shard for shard in listed(shards)]
        return [Merged(**fields) for fields in self._run("merge", shards=paths)]
