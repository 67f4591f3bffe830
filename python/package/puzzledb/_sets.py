"""The jobs that list, remove and make sets."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ._connection import Connection
from ._errors import UsageError
from ._inputs import Path, listed
from ._results import DatasetSplit, Imported, SetSummary, Subset


class Sets(Connection):
    def sets(self) -> list[SetSummary]:
        """Every set, the oldest first."""
        return [SetSummary(**fields) for fields in self._run("sets")]

    def count(self, kind: str | None = None, *, set: str | None = None, where: str | None = None) -> int:
        """How many puzzles there are."""
        return int(self._run("count", kind=kind, set=set, where=where))

    def recipe(self, set: str) -> str:
        """The shell commands that make a set again, from its sources on. Comments say if it was edited since."""
        return str(self._run("recipe", set=set))

    def rename(self, old: str, new: str) -> None:
        """Gives a set another name."""
        self._run("rename", old=old, new=new)

    def remove(
        self, kind: str | None = None, *, set: str | None = None, id: int | str | None = None, where: str | None = None
    ) -> int:
        """Deletes a set, or with `id` or `where` some puzzles, with their results and attempts. Returns how many."""
        return int(self._run("remove", kind=kind, set=set, id=id, where=where))

    def subset(
        self,
        kind: str,
        into: str,
        *,
        set: str | Iterable[str] | None = None,
        where: str | None = None,
        distinct: bool = False,
        exclude: str | Iterable[str] | None = None,
        sample: int | None = None,
        seed: int = 0,
        append: bool = False,
        replace: bool = False,
        drop_attempts: bool = False,
    ) -> Subset:
        """Copies puzzles into a new set, with their names, other columns, results and ratings.

        It takes those of `set` that meet `where`, and leaves out what the sets in `exclude` give away.
        `distinct` then keeps the first of those that are the same in disguise, and `sample` draws so many at random.
        """
        sources = listed(set)
        if set is not None and not sources:
            raise UsageError("`set`: found none, expected one or more")
        arguments: dict[str, object] = {"set": sources, "where": where, "exclude": listed(exclude)}
        arguments.update(distinct=distinct, sample=sample, seed=seed, append=append, replace=replace)
        found = self._run("subset", kind=kind, into=into, drop_attempts=drop_attempts, **arguments)
        return Subset(**found.pop("made"), **found)

    def split(
        self,
        set: str,
        into: Mapping[str, float],
        *,
        stratify: str | None = None,
        seed: int = 0,
        replace: bool = False,
        drop_attempts: bool = False,
    ) -> list[Imported]:
        """Cuts a set into new ones, such as `{"train": 0.9, "test": 0.1}`, that share no puzzle even in disguise.

        Nor do they share a Sudoku's solution grid. Each value of the SQL expression `stratify` keeps those shares.
        """
        if not isinstance(into, Mapping):
            raise UsageError('`into`: expected a dict, such as {"train": 0.9, "test": 0.1}')
        arguments = {"stratify": stratify, "seed": seed, "replace": replace, "drop_attempts": drop_attempts}
        parts = self._run("split", set=set, into=list(into.items()), **arguments)
        return [Imported(**fields) for fields in parts]

    def augment(
        self,
        set: str,
        into: str,
        copies: int,
        *,
        seed: int = 0,
        append: bool = False,
        replace: bool = False,
        drop_attempts: bool = False,
    ) -> Imported:
        """Makes a set of disguised copies of each puzzle, with their answers carried along."""
        arguments = {"seed": seed, "append": append, "replace": replace, "drop_attempts": drop_attempts}
        found = self._run("augment", set=set, into=into, copies=copies, **arguments)
        return Imported(**found)

    def dataset(
        self,
        sets: str | Iterable[str],
        output: Path,
        *,
        lang: str = "en",
        traces: bool = False,
        unfiltered: bool = False,
        arrays: bool = False,
        replace: bool = False,
    ) -> list[DatasetSplit]:
        """Writes a folder that `datasets.load_dataset` opens: the `tasks` of each set as a split, and a card.

        It refuses sets that give each other away. `arrays` adds NumPy arrays of the puzzles and their solutions.
        Files that the folder has with other content need `replace`.
        """
        arguments = {"lang": lang, "traces": traces, "unfiltered": unfiltered, "arrays": arrays, "replace": replace}
        return [DatasetSplit(**it) for it in self._run("dataset", sets=listed(sets), output=output, **arguments)]
