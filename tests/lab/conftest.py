"""Kits that the program writes. PUZZLEDB_BINARY names it."""

import os
import runpy
import subprocess
import sys

import pytest

sys.dont_write_bytecode = True


class Kit:
    """A game's kit, with its runner imported."""

    def __init__(self, game, folder):
        binary = os.environ["PUZZLEDB_BINARY"]
        subprocess.run([binary, game, "lab", "--output", folder], check=True, capture_output=True)
        sys.path.insert(0, str(folder / "student"))
        import lab_marking
        import lab_program

        self.marking, self.programs = lab_marking, lab_program
        self.settings = lab_program.Settings(lab_marking.compiled(folder / "student/given.py"))
        self.key = lab_marking.read_key(folder / "key/results.py", self.settings)
        self.solution = (folder / "key/solution.py").read_text()
        self.folder = folder

    def calls(self, seed):
        cases = self.folder / "student/seeded.py"
        cases.write_text((self.folder / "student/cases.py").read_text().replace("SEED = 0", f"SEED = {seed}"))
        return runpy.run_path(str(cases))["CALLS"]

    def marker(self, source):
        return self.marking.Marker(self.key, self.programs.Program([("mine.py", source)], self.settings))

    def faults(self, source, seed=0):
        """The detail of each function that is not right."""
        marker = self.marker(source)
        marks = [marker.function(call) for call in self.calls(seed)]
        return {mark.item: mark.detail for mark in marks if mark.verdict != "correct"}


@pytest.fixture(scope="session")
def kits(tmp_path_factory):
    return {game: Kit(game, tmp_path_factory.mktemp(game)) for game in ("rockse", "queens", "boggle")}
