"""Players' answers as callers give them: text, a chat message, or Python values; one or several."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from itertools import islice
from numbers import Number
from typing import Any

from ._inputs import is_iterable, is_missing, literal, records


def reply(answer: object) -> str:
    """An answer as text. Whatever a model may write is judged, not refused."""
    if is_missing(answer):
        return ""
    if _is_message(answer) or _is_conversation(answer):
        text = json.dumps(answer, ensure_ascii=False, default=_fields)
    else:
        text = literal(answer, "answer")
    return text.encode(errors="replace").decode()


def _is_message(value: object) -> bool:
    return isinstance(value, Mapping) or hasattr(value, "model_dump")


def _is_conversation(value: object) -> bool:
    return isinstance(value, list | tuple) and bool(value) and all(map(_is_message, value))


def _is_the_models(message: object) -> bool:
    fields = _fields(message)
    return fields.get("role", "assistant") == "assistant" and fields.get("from") not in ("human", "user", "system")


def _fields(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    return value.model_dump() if hasattr(value, "model_dump") else str(value)


def _depth(value: Any) -> int:
    """How deeply lists are nested at the start of a value."""
    if isinstance(value, str | bytes) or not is_iterable(value):
        return 0
    return 1 + max(map(_depth, islice(value, 2)), default=0)


def to_one_puzzle(answers: Any, depth: int, piece: str | None) -> tuple[list[Any], bool]:
    """The answers that are given to one puzzle, and whether they came as several.

    One answer may itself be a list: of lists nested up to `depth` deep, or of strings that each match `piece`.
    """
    if isinstance(answers, str | bytes | set | frozenset) or _is_message(answers) or not is_iterable(answers):
        return [answers], False
    items = records(answers)
    if _is_conversation(items):
        is_several = all(map(_is_the_models, items))
    elif items and all(isinstance(item, str) or is_missing(item) or _is_conversation(item) for item in items):
        is_several = not all(piece and isinstance(item, str) and re.fullmatch(piece, item) for item in items)
    elif not items or isinstance(items[0], Number):
        is_several = False
    elif piece is None and all(isinstance(item, list) and item and isinstance(item[0], str) for item in items):
        is_several = True
    else:
        is_several = any(_depth(item) >= depth for item in items)
    if is_several:
        return items, True
    return [answers if isinstance(answers, tuple) else items], False
