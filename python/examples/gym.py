"""Registers puzzledb's tasks with reasoning-gym, as the data set `puzzledb`.

pip install reasoning-gym
python gym.py
"""

from dataclasses import dataclass
from typing import Any

import reasoning_gym
from reasoning_gym.dataset import ProceduralDataset

import puzzledb


@dataclass
class Config:
    kind: str = "sudoku"
    level: str = "easy"
    seed: int | None = None
    size: int = 500


class Puzzles(ProceduralDataset):  # type: ignore[misc]
    def __init__(self, config: Config) -> None:
        super().__init__(config, config.seed, config.size)
        self.tasks = puzzledb.tasks(config.kind, self.size, level=config.level, seed=self.seed)

    def __getitem__(self, index: int) -> dict[str, Any]:
        task = self.tasks[index]
        return {"question": task["prompt"], "answer": task["answer"], "metadata": task | {"source_dataset": "puzzledb"}}

    def score_answer(self, answer: str | None, entry: dict[str, Any]) -> float:
        return puzzledb.compute_score(self.config.kind, answer, entry["answer"], entry["metadata"])


reasoning_gym.register_dataset("puzzledb", Puzzles, Config)

if __name__ == "__main__":
    data = reasoning_gym.create_dataset("puzzledb", kind="queens", level="hard", size=10, seed=1)
    print(data[0]["question"], [data.score_answer(entry["answer"], entry) for entry in data], sep="\n")
