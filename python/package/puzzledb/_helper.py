"""The helper processes that open databases, so that the caller's own process never does.

Python's `sqlite3`, DuckDB and others each bring a copy of SQLite. File locks belong to a whole process, so two copies
in one process cannot see each other's, and either drops them all by closing the file. That can corrupt it. Between
processes the locks work as SQLite means them to.

A helper runs one job at a time, and is kept for the next. It reads a pickled request from its standard input, and
writes pickled calls for the listener, then the result. Closing its pipes calls the job off, and ends it.
"""

from __future__ import annotations

import atexit
import contextlib
import os
import pickle
import signal
import subprocess
import sys
import weakref
from typing import IO, Any

from . import _native
from ._errors import Error
from ._listener import Listener

# Without `site` and the current folder, it starts quickly and imports nothing of the user's.
_START = "import sys; sys.path.append(sys.argv[1]); import puzzledb._helper as helper; helper.serve()"


class _Helper:
    """The caller's end."""

    def __init__(self) -> None:
        packages = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
        try:
            # In a session of its own it does not get the terminal's Ctrl-C, which the caller passes on.
            self.process = subprocess.Popen(
                [sys.executable or "", "-S", "-P", "-c", _START, packages],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise Error(f"cannot start a helper process with `sys.executable`: {error}") from error
        assert self.process.stdin and self.process.stdout
        self.requests: Any = self.process.stdin
        self.replies: Any = self.process.stdout
        _all.add(self)

    def run(self, request: bytes, listener: Listener) -> str | Exception:
        """The job's result as JSON, or its error."""
        with contextlib.suppress(BrokenPipeError):
            self.requests.write(request)
            self.requests.flush()
        while True:
            try:
                method, argument = pickle.load(self.replies)
            except (EOFError, pickle.UnpicklingError):
                status = self.process.wait()
                raise Error(f"the helper process ended with status {status}; what it had committed is kept") from None
            if method == "end":
                assert isinstance(argument, str | Exception)
                return argument
            getattr(listener, method)(argument)

    def hang_up(self) -> None:
        """Closes the pipes, without the buffers' locks, which a fork may have left taken."""
        self.requests.raw.close()
        self.replies.raw.close()

    def close(self) -> None:
        """Ends it, once it has committed what it has finished."""
        self.hang_up()
        self.process.wait()


_all: weakref.WeakSet[_Helper] = weakref.WeakSet()
_idle: list[_Helper] = []


def run(job: str, arguments: dict[str, Any], listener: Listener) -> str:
    """Has a helper do `_native.job`. The arguments must be of built-in types."""
    request = pickle.dumps((job, arguments, listener.is_watching, _current_folder()), pickle.HIGHEST_PROTOCOL)
    helper = _take()
    try:
        result = helper.run(request, listener)
    except BaseException:
        helper.close()
        raise
    _idle.append(helper)
    if isinstance(result, Exception):
        raise result
    return result


def _current_folder() -> str:
    try:
        return os.getcwd()
    except FileNotFoundError:
        raise Error("the current folder has been removed") from None


def _take() -> _Helper:
    while True:
        try:
            helper = _idle.pop()
        except IndexError:
            return _Helper()
        if helper.process.poll() is None:
            return helper
        helper.close()


@atexit.register
def _close_idle() -> None:
    while _idle:
        _idle.pop().close()


def _disown() -> None:
    """A forked child leaves its parent's helpers to the parent."""
    for helper in list(_all):
        helper.hang_up()
        # Finding that it is no child of this process, Popen forgets it.
        helper.process.poll()
    _idle.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown)


class _Relay:
    """The helper's listener. Once the caller has hung up, its next tick fails, which calls the job off."""

    def __init__(self, replies: IO[bytes], is_watching: bool) -> None:
        self.replies, self.is_watching = replies, is_watching

    def send(self, method: str, argument: object) -> None:
        pickle.dump((method, argument), self.replies, pickle.HIGHEST_PROTOCOL)
        self.replies.flush()

    def note(self, text: str) -> None:
        self.send("note", text)

    def tick(self, stage: object) -> None:
        self.send("tick", stage)

    def begin(self, columns: object) -> None:
        self.send("begin", columns)

    def chunk(self, cells: object) -> None:
        self.send("chunk", cells)


def serve() -> None:
    """The helper's whole life."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A job that names standard input or output must not reach the pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _native.dedicate_process()
    with contextlib.suppress(EOFError, pickle.UnpicklingError, OSError):
        while True:
            _serve_one(requests, replies)
    os._exit(0)


def _serve_one(requests: IO[bytes], replies: IO[bytes]) -> None:
    job, arguments, is_watching, folder = pickle.load(requests)
    relay = _Relay(replies, is_watching)
    result: str | Exception
    try:
        os.chdir(folder)
        result = _native.job(job, arguments, relay)
    except (Error, OSError) as error:
        result = error
    # Windows cannot remove a folder that a process is in.
    os.chdir(os.sep)
    relay.send("end", result)
