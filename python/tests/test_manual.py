import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1]


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "../README.md",
        "../docs/python.md",
        "../docs/replies.md",
        "../docs/training.md",
        "../docs/extension.md",
    ],
)
def test_the_code_of_a_page_runs(page):
    blocks, names = re.findall(r"```python\n(.*?)```", (PACKAGE / page).read_text(), re.DOTALL), {}
    for block in blocks:
        exec(block, names)
    assert "puzzledb" in names


def test_the_example_builds_and_scores_a_data_set():
    command = [sys.executable, PACKAGE / "examples/dataset.py", "out"]
    offline = os.environ | {"HF_HUB_OFFLINE": "1"}
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, env=offline).stdout
    assert "left out 100 copies" in printed
    assert 0.3 < float(re.search(r"320 to train on, 80 to test; mean reward (\S+)", printed)[1]) < 0.9
    assert re.search(r"easy +\d+ +1.0", printed) and re.search(r"expert +\d+ +0.0", printed)
