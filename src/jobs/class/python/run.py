"""Part of the lab kit: calls the paper's functions on the test cases.

python3 run.py MINE.py              prints what they return on a few, and any case that they fail on
python3 run.py MINE.py RESULTS.py   marks them against the key
"""

from __future__ import annotations

import sys
import textwrap
from pathlib import Path

sys.dont_write_bytecode = True

from lab_marking import Marker, compiled, describe, read_cases, read_key
from lab_program import Call, Program, Settings

SHOWN_CASES = 3


def try_out(program: Program, call: Call) -> tuple[bool, str]:
    """Whether a function returns in every case, and what it does."""
    run = program.run(call)
    if run.is_missing or run.fault == program.lost.get(call.function):
        return False, run.fault
    chosen = list(enumerate(run.results))[:: len(call.cases) // SHOWN_CASES + 1]
    lines = [f"{describe(call, number)} -> {text}" for number, (_, text) in chosen]
    if run.fault:
        lines.append(f"{describe(call, len(run.results))}\n{run.fault}")
    return not run.fault, "\n\n".join(lines)


def main(file: str, results: str | None = None) -> int:
    """Returns the exit status: 1 if any function fails."""
    here = Path(__file__).resolve().parent
    cases = read_cases(here / "cases.py")
    settings = Settings(compiled(here / "given.py"), language=cases["LANGUAGE"])
    try:
        text = Path(file).read_text("utf-8-sig", "replace")
        key = read_key(Path(results), settings) if results else None
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}")
    program = Program([(Path(file).name, text)], settings)
    marker, status = Marker(key, program) if key else None, 0
    for call in cases["CALLS"]:
        if marker:
            mark = marker.function(call)
            passes, detail = mark.verdict == "correct", mark.detail
        else:
            passes, detail = try_out(program, call)
        status |= not passes
        detail = "\n" + textwrap.indent(detail, "    ") if "\n" in detail else f" {detail}"
        print(f"{call.function}:{detail}", flush=True)
    return status


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    sys.exit(main(*sys.argv[1:]))
