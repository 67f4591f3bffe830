"""Part of the lab kit: the process in which one function of a student's program runs.

It reads its job from standard input and writes events to standard output, both marshalled. It
imports little, since it starts once for each function.
"""

from __future__ import annotations

import marshal
import os
import signal
import sys
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LARGEST_FILE = 16 << 20
LONGEST_SHOWN = 300

events = os.fdopen(os.dup(1), "wb")


def tell(*event: Any) -> None:
    events.write(marshal.dumps(event))
    events.flush()


def limit_memory(size: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (size, size))
        resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE, LARGEST_FILE))


def limit_time(seconds: float, waiting: float) -> None:
    """Either signal ends the process, so no `except` can catch it."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
        signal.setitimer(signal.ITIMER_REAL, waiting)


def plain(value: Any) -> object:
    """The value as numbers, text and tuples alone."""
    if value is None or type(value) in (bool, int, float, str):
        return value
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, (dict, str)) or not hasattr(value, "__iter__"):
        return repr(value)
    return tuple(map(plain, value))


def shown(value: object) -> str:
    text = repr(value)
    return text if len(text) <= LONGEST_SHOWN else text[:LONGEST_SHOWN] + "..."


def described(error: BaseException, files: list[str]) -> tuple[str, str, int]:
    """The error, and the last file and line of the student's that it went through."""
    file, line, trace = "", 0, error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename in files:
            file, line = trace.tb_frame.f_code.co_filename, trace.tb_lineno
        trace = trace.tb_next
    return f"{type(error).__name__}: {error}"[:LONGEST_SHOWN].rstrip(": "), file, line


def module(name: str, code: Any) -> ModuleType:
    made = sys.modules[name] = ModuleType(name)
    exec(code, vars(made))  # noqa: S102 - running programs is the job
    return made


def load(job: dict[str, Any], given: ModuleType) -> dict[str, Any]:
    """Runs the program a statement at a time, so that one that fails costs only itself."""
    student = module("student", "")
    names = vars(student)
    names.update({name: getattr(given, name) for name in given.__all__})
    for file in job["files"]:
        stem = os.path.splitext(os.path.basename(file))[0]
        if stem not in sys.builtin_module_names and stem not in job["library"]:
            sys.modules.setdefault(stem, student)
    defined, ended = {}, None
    for number, file, name, code in job["statements"]:
        if file == ended:
            continue
        tell("loading", number)
        limit_time(job["seconds"], job["waiting"])
        try:
            exec(code, names)  # noqa: S102
            if name:
                defined[name] = names[name]
        except SystemExit:
            tell("exits", number)
            ended = file
        except BaseException as error:  # noqa: BLE001 - a student's code may raise anything
            tell("fails", number, described(error, job["files"]))
    # A test such as `poids = poids(T, chemin)` hides a function.
    names.update({name: it for name, it in defined.items() if not callable(names.get(name))})
    if job["stand_ins"]:
        solution = module("solution", job["solution"])
        if hasattr(given, "constants"):
            vars(solution).update(given.constants(names))
        names.update({name: getattr(solution, name) for name in job["stand_ins"]})
    return names


def main() -> None:
    job = marshal.loads(sys.stdin.buffer.read())
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    limit_memory(job["memory"])
    given = module("given", job["given"])
    names = load(job, given)
    if not callable(names.get(job["function"])):
        tell("missing")
        return
    tell("loaded")
    limit_time(job["seconds"] * job["effort"], job["waiting"] * job["effort"])
    for case in job["cases"]:
        arguments = marshal.loads(case)
        try:
            if job["through"]:
                result = getattr(given, job["through"])(names, **arguments)
            else:
                result = eval(job["call"], names, dict(arguments))
            changed = [it for it, old in marshal.loads(case).items() if arguments[it] != old]
            if changed:
                tell("changes", changed[0], shown(arguments[changed[0]]))
                return
            tell("returns", plain(result), shown(result))
        except BaseException as error:  # noqa: BLE001
            tell("raises", described(error, job["files"]))
            return


if __name__ == "__main__":
    main()
    os._exit(0)
