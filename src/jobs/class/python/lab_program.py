"""Part of the lab kit: reading a student's program, and calling a function of it in a process."""

from __future__ import annotations

import ast
import contextlib
import itertools
import marshal
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from types import CodeType
from typing import Any

WORKER = Path(__file__).resolve().with_name("lab_worker.py")
ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "Agg", "OMP_NUM_THREADS": "1"}

# Limits are on processor time, so that a busy machine gives the same marks. A program that only
# waits is stopped after this many times as long.
WAITING = 10

# After this many top-level statements have had to be stopped, only definitions are run.
MOST_STOPPED = 2

# After this many blocks that are not valid Python, the rest of a file is left out too.
MOST_DROPPED = 200

# A comment, or a string in triple quotes or on one line.
TEXT = re.compile(r"""#.*|("{3}|'{3})(?:\\.|[^\\]|\\\n)*?\1|(["'])(?:\\.|[^\\\n])*?\2""")

DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


@dataclass
class Call:
    """A call of one of the paper's functions, and the arguments to try it with."""

    question: str
    text: str
    cases: list[dict[str, Any]]
    # The function of given.py that makes the call, if it takes more than evaluating `text`.
    through: str = ""
    # How many times the usual limit on time it has.
    effort: int = 1

    def __post_init__(self) -> None:
        by_text = {repr(case): case for case in self.cases}
        self.cases = [by_text[it] for it in sorted(by_text, key=lambda it: len(it.replace("-", "")))]

    @property
    def function(self) -> str:
        return self.text.split("(")[0]


@dataclass
class Settings:
    given: CodeType
    solution: CodeType | None = None
    language: str = "en"
    seconds: float = 2
    memory: int = 10**9

    def say(self, english: str, french: str) -> str:
        return french if self.language == "fr" else english

    def place(self, file: str, line: int) -> str:
        return f"{file}, {self.say('line', 'ligne')} {line}"


@dataclass
class Statement:
    """A statement at the top level of a file."""

    file: str
    node: ast.stmt
    code: CodeType
    source: str
    is_skipped: bool

    @property
    def name(self) -> str:
        """What it defines, if it is a `def`."""
        return self.node.name if isinstance(self.node, ast.FunctionDef) else ""


@dataclass
class Run:
    """What the first cases returned, each with its `repr`, and why the next returned nothing."""

    results: list[tuple[Any, str]] = field(default_factory=list)
    fault: str = ""
    is_missing: bool = False


def mentions(node: ast.AST) -> set[str]:
    return {it.id for it in ast.walk(node) if isinstance(it, ast.Name)}


def is_only_a_test(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assert) or isinstance(node, ast.Expr) and "print" in mentions(node)


def block_starts(lines: list[str]) -> list[int]:
    """The lines that start a statement at the top level."""
    masked = TEXT.sub(lambda it: re.sub("\n.*", "\n ", it[0]), "\n".join(lines)).split("\n")
    return [at for at, text in enumerate(masked) if re.match(r"[^\s#)\]}]", text)]


class Program:
    """A student's files, which share their names as if they were one."""

    def __init__(self, files: list[tuple[str, str]], settings: Settings) -> None:
        self.texts, self.files, self.settings = files, [name for name, _ in files], settings
        self.statements: list[Statement] = []
        # Why a function is not there, although it was written.
        self.lost: dict[str, str] = {}
        self.stopped = 0
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            for name, text in files:
                self.read(name, re.split(r"\r\n?|\n", text.replace("\xa0", " ").replace("\0", "")))
        self.mentions = {it.name: mentions(it.node) for it in self.statements if it.name}

    def read(self, file: str, lines: list[str]) -> None:
        """Takes a file's statements, without the blocks that are not valid Python."""
        for dropped in itertools.count():
            try:
                nodes = ast.parse("\n".join(lines), file).body
                codes = [compile(ast.Module([it], []), file, "exec", dont_inherit=True) for it in nodes]
                break
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                self.drop_block(file, lines, error, dropped >= MOST_DROPPED)
        for node, code in zip(nodes, codes):
            source = "\n".join(lines[node.lineno - 1 : node.end_lineno])
            self.statements.append(Statement(file, node, code, source, is_only_a_test(node)))

    def drop_block(self, file: str, lines: list[str], error: Exception, is_all: bool) -> None:
        line = getattr(error, "lineno", None) or len(lines)
        starts = block_starts(lines)
        # Python reports an empty body at the statement after it.
        is_next = "expected an indented block" in str(error) and line - 1 in starts
        before = [at for at in starts if at < line - is_next]
        first = before[-1] if before else 0
        # A string that was never closed must not take the next function with it.
        ends = [*starts, *(at for at, text in enumerate(lines) if text.startswith("def "))]
        last = min((at for at in ends if at > first and not is_all), default=len(lines))
        if not any(lines[first:last]):
            first, last = 0, len(lines)
        reason = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        for name in re.findall(r"^\s*def\s+(\w+)", "\n".join(lines[first:last]), re.MULTILINE):
            self.lost[name] = f"{reason} ({self.settings.place(file, line)})"
        lines[first:last] = [""] * (last - first)

    def source(self, function: str) -> str:
        return next((it.source for it in reversed(self.statements) if it.name == function), "")

    def rivals(self, function: str) -> list[str]:
        """The files that define a function, if they do not all define the same."""
        last = {it.file: ast.dump(it.node) for it in self.statements if it.name == function}
        return list(last) if len(set(last.values())) > 1 else []

    def used_by(self, call: Call) -> set[str]:
        """The names that a call can come to."""
        used: set[str] = set()
        new = mentions(ast.parse(call.text))
        while new:
            used |= new
            new = {name for it in new for name in self.mentions.get(it, ())} - used
        return used

    def run(self, call: Call, stand_ins: Iterable[str] = ()) -> Run:
        """Tries each case in turn. `stand_ins` are taken from the key instead of the program."""
        say = self.settings.say
        while True:
            events, status = self.work(call, list(stand_ins))
            self.note_losses(events)
            if not events:
                raise RuntimeError(f"Python could not start a function; its status is {status}")
            if events[-1][0] != "loading":
                break
            self.skip(self.statements[events[-1][1]])
        if events[-1][0] == "missing":
            lost = self.lost.get(call.function)
            return Run(fault=lost or say("missing", "absente"), is_missing=lost is None)
        run = Run([(event[1], event[2]) for event in events if event[0] == "returns"])
        if events[-1][0] == "raises":
            run.fault = self.described(*events[-1][1])
        elif events[-1][0] == "changes":
            _, name, value = events[-1]
            run.fault = say(f"it changes its argument {name}, to ", f"elle modifie son argument {name}, en ")
            run.fault += value
        elif len(run.results) < len(call.cases):
            run.fault = self.ending(status, self.settings.seconds * call.effort)
        return run

    def described(self, error: str, file: str, line: int) -> str:
        return f"{error} ({self.settings.place(file, line)})" if file else error

    def ending(self, status: int | None, seconds: float) -> str:
        timers = [] if sys.platform == "win32" else [-signal.SIGPROF, -signal.SIGALRM]
        if status is None or status in timers:
            return self.settings.say(f"it takes over {seconds:g} s", f"elle prend plus de {seconds:g} s")
        return self.settings.say("it ends Python itself", "elle arrête Python lui-même")

    def note_losses(self, events: list[Any]) -> None:
        for sort, number, *error in (it for it in events if it[0] in ("fails", "exits")):
            statement = self.statements[number]
            if sort == "fails":
                self.lost[statement.name] = self.described(*error[0])
                continue
            place = self.settings.place(statement.file, statement.node.lineno)
            words = self.settings.say("the program exits before it", "le programme s'arrête avant elle")
            self.lost.update({it.name: f"{words} ({place})" for it in self.statements[number:]})

    def skip(self, statement: Statement) -> None:
        """Leaves out a statement that ended the process."""
        statement.is_skipped = True
        self.stopped += 1
        if self.stopped >= MOST_STOPPED:
            own = {it.name for it in self.statements}
            for it in self.statements:
                is_constant = isinstance(it.node, ast.Assign) and not own & mentions(it.node.value)
                it.is_skipped |= not is_constant and not isinstance(it.node, DEFINITIONS)

    def work(self, call: Call, stand_ins: list[str]) -> tuple[list[Any], int | None]:
        """Returns the worker's events, and its exit status unless it had to be stopped."""
        settings, numbered = self.settings, enumerate(self.statements)
        job = {
            "files": self.files,
            "library": [it for it in getattr(sys, "stdlib_module_names", ()) if f"{it}.py" in self.files],
            "statements": [(at, it.file, it.name, it.code) for at, it in numbered if not it.is_skipped],
            "given": settings.given,
            "solution": settings.solution if stand_ins else None,
            "stand_ins": stand_ins,
            "function": call.function,
            "call": compile(call.text, "case", "eval"),
            "through": call.through,
            "cases": [marshal.dumps(case) for case in call.cases],
            "effort": call.effort,
            "seconds": settings.seconds,
            "waiting": settings.seconds * WAITING,
            "memory": settings.memory,
        }
        # Where there are no timers, this is the only limit.
        timeout = settings.seconds * (call.effort + 1) * (2 if sys.platform == "win32" else 2 * WAITING)
        start = time.monotonic()
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
            worker = subprocess.Popen(
                [sys.executable, "-B", WORKER],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=subprocess.DEVNULL,
                cwd=folder,
                env={**os.environ, **ENVIRONMENT},
                start_new_session=True,
            )
            watchdog = threading.Timer(timeout, stop, [worker])
            watchdog.start()
            try:
                worker.communicate(marshal.dumps(job))
                status = worker.returncode if time.monotonic() - start < timeout else None
            finally:
                watchdog.cancel()
                stop(worker)
                worker.wait()
            output.seek(0)
            events = []
            with contextlib.suppress(EOFError, ValueError, TypeError):
                while True:
                    events.append(marshal.load(output))
        return events, status


def stop(worker: subprocess.Popen[bytes]) -> None:
    """Ends a worker, with any process that it has started."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            worker.kill()
        else:
            os.killpg(worker.pid, signal.SIGKILL)
