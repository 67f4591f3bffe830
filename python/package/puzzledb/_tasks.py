"""Tasks for a model, and the reward for its replies, with no database."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._errors import InputError, UsageError
from ._game import One
from ._inputs import Option, flags, is_iterable, is_missing, plain
from ._listener import Listener, Watcher
from ._replies import reply


def tasks(
    kind: str,
    count: int = 1,
    *,
    seed: int | None = None,
    lang: str = "en",
    traces: bool = False,
    unfiltered: bool = False,
    threads: int | None = None,
    progress: Watcher = None,
    **options: Option,
) -> list[dict[str, Any]]:
    """Makes puzzles as `generate` does, and gives each as a dict of `kind, id, puzzle, prompt, answer, level`.

    `options` are the game's own, such as `level="easy"`. `lang` is `en` or `fr`. With `traces`, each also has a
    `trace`: a reply that works the puzzle out. A puzzle whose answer is not proved is left out, with a warning.
    Boggle's answers leave out slurs and obscenities, unless `unfiltered`.
    """
    arguments = {"count": count, "seed": seed, "lang": lang, "traces": traces, "threads": threads}
    with Listener(progress) as listener:
        return _native.tasks({"kind": kind, "options": flags(options), "unfiltered": unfiltered, **arguments}, listener)


def reward(
    completions: Iterable[object],
    *,
    kind: str | Iterable[str],
    puzzle: One | Iterable[One],
    answer: str | Iterable[str | None] | None = None,
    partial: bool = False,
    **_: object,
) -> list[float]:
    """1 for each reply whose final answer is correct, and otherwise 0. TRL takes it as a reward function.

    A reply is text, a chat message or a conversation; anything else earns 0. `kind`, `puzzle` and `answer` are
    those columns of the tasks, with a value for each reply or one for all. Given `answer`, it solves nothing.
    With `partial`, an answer that is not correct gets its credit, up to 0.99. Other columns are ignored.
    """
    if isinstance(completions, str | bytes | Mapping) or not is_iterable(completions):
        raise UsageError("`completions`: found one reply, expected a list of them")
    replies = list(completions)
    kinds, puzzles = _column(kind, "kind", len(replies)), _column(puzzle, "puzzle", len(replies))
    answers = _column(answer, "answer", len(replies))
    return _rewards(replies, kinds, puzzles, answers, bool(partial))


def compute_score(
    data_source: str,
    solution_str: object,
    ground_truth: One | None,
    extra_info: Mapping[str, Any] | None = None,
    *,
    partial: bool = False,
    **_: object,
) -> float:
    """The `reward` of one reply, as verl asks for it.

    `data_source` is the kind, alone or after a `/`, unless `extra_info` has a `kind`. If `extra_info` has the task's
    `puzzle`, then `ground_truth` is its `answer`. Otherwise `ground_truth` is the `puzzle`.
    """
    info = extra_info or {}
    kind, puzzle = info.get("kind") or data_source.rpartition("/")[2], info.get("puzzle") or ground_truth
    answer = info.get("answer") if ground_truth == puzzle else ground_truth
    return _rewards([solution_str], [kind], [puzzle], [answer], bool(partial))[0]


def _rewards(
    replies: list[Any], kinds: list[Any], puzzles: list[Any], answers: list[Any], partial: bool
) -> list[float]:
    try:
        return _native.reward(replies, kinds, puzzles, answers, partial)
    except TypeError:  # Not all are text. To ask that of each first would take as long as some rewards do.
        pass
    texts, names = list(map(_text, replies)), list(map(str, kinds))
    return _native.reward(texts, names, list(map(_puzzle, puzzles)), list(map(_answer, answers)), partial)


def _column(values: Any, name: str, length: int) -> list[Any]:
    if isinstance(values, str | Mapping) or not is_iterable(values):
        return [values] * length
    column = list(values)
    if len(column) != length:
        raise UsageError(f"`{name}`: found {len(column)} values for {length} replies, expected one for each")
    return column


def _text(completion: Any) -> str:
    """Whatever a model or its harness gave, as a reply."""
    if isinstance(completion, str):
        return completion
    last = completion[-1] if type(completion) is list and completion else None
    # Any third key could say that the message is reasoning.
    if type(last) is dict and len(last) == 2 and last.get("role") == "assistant" and type(last.get("content")) is str:
        return str(last["content"])
    if isinstance(completion, bytes):
        return completion.decode(errors="replace")
    try:
        return reply(completion)
    except (UsageError, TypeError, ValueError, RecursionError):
        return ""


def _puzzle(puzzle: object) -> str:
    if isinstance(puzzle, Mapping):
        return json.dumps(plain(dict(puzzle), "puzzle"))
    if not isinstance(puzzle, str):
        raise InputError(f"`puzzle`: found a {type(puzzle).__name__}, expected a task's puzzle")
    return puzzle


def _answer(answer: object) -> str | None:
    if isinstance(answer, str):
        return answer
    if not is_missing(answer):
        raise InputError(f"`answer`: found a {type(answer).__name__}, expected a task's answer")
    return None
