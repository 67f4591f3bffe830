"""Calls the paper's functions on each test case.

python3 run.py MINE.py              prints what they return
python3 run.py MINE.py RESULTS.py   marks them against the key
"""

import copy
import runpy
import sys
from collections import Counter
from pathlib import Path
from typing import Any

# Any weight from here up stands for INFINI.
LARGE = 10**6


def plain(value: object) -> object:
    """The value with its tuples as lists, and any very large number as infinity."""
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    if isinstance(value, (int, float)) and value >= LARGE / 2:
        return float("inf")
    return value


def essence(function: str, result: Any) -> object:
    """What the paper fixes of a function's result."""
    if function == "trouver_sauts_possibles":
        return sorted({tuple(jump) for jump in result})
    if function == "trouve_dynamique" and isinstance(result, (list, tuple)):
        # It is either the weight or, as in the paper's skeleton, the whole table.
        weight = result[0]
        return plain(weight[0][0][0] if isinstance(weight, list) else weight)
    return plain(result)


def main(program: str, key: str | None = None) -> int:
    """Returns the exit status: 1 if any case fails."""
    functions = runpy.run_path(program, {"INFINI": 10**18})
    cases = runpy.run_path(str(Path(__file__).with_name("cases.py")))["CASES"]
    results = runpy.run_path(key)["RESULTS"] if key else None
    tried: Counter[str] = Counter()
    failed: Counter[str] = Counter()
    for number, (name, arguments) in enumerate(cases, 1):
        tried[name] += 1
        if name not in functions:
            failed[name] += 1
            continue
        try:
            result = functions[name](*copy.deepcopy(arguments))
            if results is None:
                print(f"case {number}, {name}: {result!r:.200}")
                continue
            allowed = results[number - 1]
            if essence(name, result) not in [essence(name, it) for it in allowed]:
                failed[name] += 1
                print(f"case {number}, {name}: got {result!r:.200}, expected {allowed[0]}")
        except Exception as error:  # noqa: BLE001 - a student's function may raise anything
            failed[name] += 1
            print(f"case {number}, {name}: {error!r}")
    for name, count in tried.items():
        if name not in functions:
            print(f"{name}: missing")
        elif results is not None:
            print(f"{name}: {count - failed[name]} of {count}")
    return int(failed.total() > 0)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    sys.exit(main(*sys.argv[1:]))
