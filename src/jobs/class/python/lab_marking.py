"""Part of the lab kit: marking a program and written answers against a key.

A paper may leave something open, such as whether a search can stop early. Each way to settle it is
a *reading*, and the questions that it bears on are its *topic*. A student's answers on a topic must
all be right under one reading.

As a script, it marks the work that standard input describes in JSON. `puzzledb KIND class` runs that.
"""

from __future__ import annotations

import itertools
import json
import runpy
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple, Optional

from lab_program import Call, Program, Run, Settings

LONGEST_SHOWN = 400


class Wrong(NamedTuple):
    """What a judge expected, in English and in French if those differ."""

    expected: object
    french: str = ""
    # The part of the result that is at fault, if showing the whole would hide it.
    got: str = ""


class Unreadable(Exception):
    """A written answer that only the teacher can mark."""


# It takes a result with tuples for its lists, a reading, and the arguments of the case by name.
Judge = Callable[..., Optional[Wrong]]  # noqa: UP045 - Python 3.9 evaluates this line


@dataclass
class Mark:
    """The mark of one function, or of one item of a written question."""

    question: str
    item: str
    # `correct`, `wrong`, `missing`, or `unmarked` if it is left to the teacher.
    verdict: str
    detail: str
    answer: str


def compiled(path: Path) -> Any:
    return compile(path.read_bytes(), path.name, "exec")


def read_cases(path: Path) -> dict[str, Any]:
    sys.path.insert(0, str(path.parent))
    return runpy.run_path(str(path))


def shown(value: object) -> str:
    text = str(value)
    return text if len(text) <= LONGEST_SHOWN else text[:LONGEST_SHOWN] + "..."


def describe(call: Call, number: int) -> str:
    arguments = [f"{name} = {shown(repr(value))}" for name, value in call.cases[number].items()]
    return "\n".join([*arguments, call.text])


class Marker:
    """Marks one student's work, in the order of the paper."""

    def __init__(self, key: dict[str, Any], program: Program) -> None:
        self.key, self.program, self.say = key, program, program.settings.say
        # A paper may allow what Python does not. The program is then tried in the paper's sense too.
        self.programs = [program]
        texts = [(name, key.get("in_python", str)(text)) for name, text in program.texts]
        if texts != program.texts:
            self.programs.append(Program(texts, program.settings))
        # For each topic, the readings that the right answers so far have kept to.
        self.readings: dict[tuple[str, ...], list[str]] = dict(key["READINGS"])
        # The question of each function so far, and the verdict and detail of those that are not right.
        self.asked: dict[str, str] = {}
        self.failed: dict[str, tuple[str, str]] = {}

    def topic(self, question: str) -> tuple[str, ...]:
        topic = next((it for it in self.readings if question in it), (question,))
        self.readings.setdefault(topic, [""])
        return topic

    def told(self, wrong: Wrong, got: str) -> str:
        expected = shown(self.say(str(wrong.expected), wrong.french or str(wrong.expected)))
        got = wrong.got or got
        return self.say(f"expected: {expected}\ngot: {got}", f"attendu : {expected}\nobtenu : {got}")

    def first_fault(self, call: Call, run: Run, reading: str) -> tuple[int, str] | None:
        """The number of the smallest case that fails, and how."""
        judge: Judge = self.key["JUDGES"][call.through or call.function]
        for number, (result, text) in enumerate(run.results):
            if wrong := judge(result, reading, **call.cases[number]):
                return number, self.told(wrong, text)
        return (len(run.results), run.fault) if run.fault else None

    def helpers(self, call: Call) -> list[set[str]]:
        """Which functions to take from the key, try after try. A fault costs only its own question."""
        earlier = {it for it, question in self.asked.items() if question != call.question}
        settled = {readings[0] for readings in self.readings.values()}
        unfit = {function for reading, function in self.key.get("UNFIT", {}).items() if reading in settled}
        lacking = earlier & (unfit | set(self.failed)) & self.program.used_by(call)
        return [lacking, set()] if lacking else [set()]

    def function(self, call: Call) -> Mark:
        # A function that has failed one call earns nothing for another.
        verdict, detail = self.failed.get(call.function) or self.judge(call)
        self.asked[call.function] = call.question
        if verdict != "correct":
            self.failed[call.function] = verdict, detail
        return Mark(call.question, call.function, verdict, detail, self.program.source(call.function))

    def judge(self, call: Call) -> tuple[str, str]:
        if files := ", ".join(self.program.rivals(call.function)):
            return "unmarked", self.say(
                f"it has a version in each of {files}", f"elle a une version dans chacun de {files}"
            )
        topic, details = self.topic(call.question), []
        for program, stand_ins in itertools.product(self.programs, self.helpers(call)):
            run = program.run(call, stand_ins)
            if run.is_missing or run.fault == self.program.lost.get(call.function):
                return "missing" if run.is_missing else "wrong", run.fault
            faults = {it: self.first_fault(call, run, it) for it in self.readings[topic]}
            if kept := [reading for reading, fault in faults.items() if not fault]:
                self.readings[topic], count = kept, len(call.cases)
                return "correct", self.say(f"right in all {count} cases", f"juste dans les {count} cas")
            # The reading that it keeps to longest is the likeliest.
            number, fault = max(filter(None, faults.values()), key=lambda it: it[0])
            details.append(f"{describe(call, number)}\n{fault}")
        return "wrong", details[0]

    def written(self, question: str, answers: dict[str, str]) -> list[Mark]:
        """Marks each item of a question, under the reading that makes the most of them right."""
        items = [item for item in self.key["WRITTEN"] if item[:-1] == question]
        readings = self.readings[self.topic(question)]
        tries = [[self.item(it, answers.get(it, ""), reading) for it in items] for reading in readings]
        return max(tries, key=lambda marks: sum(mark.verdict == "correct" for mark in marks))

    def item(self, item: str, answer: str, reading: str) -> Mark:
        verdict, detail = "missing", self.say("missing", "absente")
        try:
            if answer and (wrong := self.key["WRITTEN"][item](answer, reading)):
                verdict, detail = "wrong", self.told(wrong, shown(answer))
            elif answer:
                verdict, detail = "correct", self.say("right", "juste")
        except Unreadable:
            verdict, detail = "unmarked", self.say("it is not in the form asked for", "elle n'a pas la forme demandée")
        return Mark(item[:-1], item, verdict, detail, answer)


def read_key(results: Path, settings: Settings) -> dict[str, Any]:
    key = runpy.run_path(str(results))
    if "JUDGES" not in key:
        sys.exit(f"{results} is not the key of this kit; write the kit again")
    settings.solution = compiled(results.with_name("solution.py"))
    return key


def main() -> None:
    job = json.loads(sys.stdin.buffer.read())
    student, wanted = Path(job["lab"], "student"), job["questions"]
    settings = Settings(compiled(student / "given.py"), None, job["language"], job["seconds"], job["memory"])
    key = read_key(Path(job["lab"], "key", "results.py"), settings)
    marker = Marker(key, Program(job["programs"], settings))
    calls: list[Call] = read_cases(student / "cases.py")["CALLS"]
    if {call.question for call in calls} != set(job["coded"]):
        sys.exit("the kit is that of another paper")
    # A function that the scale leaves out is marked too, since others may use it.
    marks = [marker.function(call) for call in calls] if job["programs"] else []
    for question in wanted:
        marks += marker.written(question, job["written"])
    json.dump([asdict(mark) for mark in marks], sys.stdout)


if __name__ == "__main__":
    # The key imports this module by its name.
    sys.modules["lab_marking"] = sys.modules[__name__]
    main()
