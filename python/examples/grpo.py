"""Trains a model on easy puzzles of three kinds with TRL's GRPO. The defaults only show that it runs, on a CPU.

pip install trl
python grpo.py [--model NAME] [--steps N] [--tokens N]
"""

import argparse

import datasets
import torch
from trl import GRPOConfig, GRPOTrainer

import puzzledb

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
parser.add_argument("--steps", type=int, default=2)
parser.add_argument("--tokens", type=int, default=48, help="the longest reply")
arguments = parser.parse_args()

tasks = [task for kind in ("rockse", "boggle", "halma") for task in puzzledb.tasks(kind, 100, level="easy", seed=1)]
chats = [task | {"prompt": [{"role": "user", "content": task["prompt"]}]} for task in tasks]
config = GRPOConfig(
    output_dir="grpo",
    max_steps=arguments.steps,
    max_completion_length=arguments.tokens,
    num_generations=4,
    per_device_train_batch_size=4,
    logging_steps=1,
    use_cpu=not torch.cuda.is_available(),
    bf16=torch.cuda.is_available(),
)
train = datasets.Dataset.from_list(chats)
GRPOTrainer(model=arguments.model, reward_funcs=puzzledb.reward, args=config, train_dataset=train).train()
