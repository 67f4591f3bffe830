import functools
import json
import pickle

import datasets
import numpy as np
import pandas as pd
import pytest

import puzzledb

KINDS = ["rockse", "sudoku", "boggle", "queens", "halma", "variant"]


@pytest.fixture(scope="module")
def tasks():
    return [task for kind in KINDS for task in puzzledb.tasks(kind, count=2, level="easy", seed=1, traces=True)]


def columns(tasks):
    return {name: [task[name] for task in tasks] for name in tasks[0]}


def test_tasks_are_the_rows_of_a_database(tasks):
    db = puzzledb.Database("tasks.db")
    for kind in KINDS:
        db.generate(kind, 2, level="easy", seed=1, set=kind)
    assert [row for kind in KINDS for row in db.tasks(set=kind, traces=True).to_dicts()] == tasks
    assert db.tasks("halma", where="id = 2", lang="fr", output="one.jsonl") == 1
    assert list(puzzledb.tasks("queens", lang="fr")[0]) == ["kind", "id", "puzzle", "prompt", "answer", "level"]
    with pytest.raises(puzzledb.UsageError, match="expected `easy`, `medium`"):
        puzzledb.tasks("sudoku", level="tough")


def test_a_tasks_puzzle_is_one_that_its_game_reads(tasks):
    for task in tasks:
        assert getattr(puzzledb, task["kind"]).score(task["puzzle"], task["trace"], extract=True) == 1


def test_the_reward_takes_a_batch_as_trl_gives_it(tasks):
    given = columns(tasks) | {"completion_ids": [[1]] * len(tasks), "trainer_state": object()}
    prompts, reward = given.pop("prompt"), pickle.loads(pickle.dumps(puzzledb.reward))
    chats = [[{"role": "assistant", "content": trace}] for trace in given["trace"]]
    assert reward(prompts=prompts, completions=chats, **given) == [1] * len(tasks)
    assert reward(prompts, **given) == [0] * len(tasks)
    assert reward(given["answer"], kind=given["kind"], puzzle=given["puzzle"]) == [1] * len(tasks)
    frame = pd.DataFrame(tasks)
    assert reward(frame.trace, kind=frame.kind, puzzle=frame.puzzle.to_numpy(), answer=frame.answer) == [1] * len(tasks)
    assert reward([], kind=[], puzzle=[]) == []


def test_no_reply_raises(tasks):
    loop = []
    loop.append(loop)
    for task in tasks:
        reward = functools.partial(puzzledb.reward, kind=task["kind"], puzzle=task["puzzle"], answer=task["answer"])
        said = {"role": "assistant", "content": task["trace"]}
        parts = said | {"content": [{"type": "text", "text": task["trace"]}]}
        assert reward([said, [parts], "\ud800" + task["trace"], task["trace"].encode()]) == [1] * 4
        unsaid = [said | {"role": "user"}, {"role": "assistant", "content": None, "reasoning": task["trace"]}]
        odd = [None, float("nan"), 10**5000, object(), loop, {(1, 2): 3}, [], [[]], b"\xff", np.zeros(3)]
        assert reward([*unsaid, [said, unsaid[0]], *odd, "( " * 100_000], partial=True) == [0] * 14
        turns = [{"from": "human", "value": task["trace"]}, {"from": "gpt", "value": "I give up."}]
        answered = [*turns, {"from": "gpt", "value": task["trace"]}]
        assert reward([[said | {"channel": "analysis"}], turns, answered]) == [0, 0, 1]


def test_partial_credit_is_an_option():
    reward = functools.partial(puzzledb.reward, ["b1 d2 a3"], kind="queens", puzzle={"n": 4, "queens": "b1"})
    assert (reward(), reward(partial=True)) == ([0], [pytest.approx(2 / 3)])


def test_faults_of_the_data_are_named(tasks):
    task = tasks[0]
    for arguments, error, words in [
        ({"puzzle": [task["puzzle"]] * 2}, puzzledb.UsageError, "2 values for 1 replies"),
        ({"puzzle": [None]}, puzzledb.InputError, "expected a task's puzzle"),
        ({"puzzle": json.dumps({"grid": [[1]]})}, puzzledb.InputError, "task 0: .* with grid, jumps, bonus"),
        ({"answer": "(0,0) -> (9,9)"}, puzzledb.InputError, "does not fit the puzzle"),
        ({"kind": "chess"}, puzzledb.UsageError, "not a kind"),
    ]:
        with pytest.raises(error, match=words):
            puzzledb.reward([task["answer"]], **task | arguments)
    with pytest.raises(puzzledb.UsageError, match="expected a list"):
        puzzledb.reward(task["answer"], **task)


def test_compute_score_takes_a_row_as_verl_gives_it(tasks):
    for task in tasks:
        for source, truth, info in [
            ("puzzledb/" + task["kind"], task["answer"], {"puzzle": task["puzzle"], "index": 0}),
            (task["kind"], task["puzzle"], None),
            ("mine", task["answer"], task),
        ]:
            score = functools.partial(puzzledb.compute_score, data_source=source, ground_truth=truth, extra_info=info)
            assert (score(solution_str=task["trace"]), score(solution_str=task["prompt"])) == (1, 0)


def test_an_imported_lexicon_needs_only_the_answer(tmp_path):
    db = puzzledb.Database("words.db")
    (tmp_path / "words.txt").write_text("tsae\naet\n")
    db.import_lexicon("own", tmp_path / "words.txt")
    db.import_rows("boggle", [{"board": "te/as", "lexicon": "own"}], set="one")
    [task] = db.tasks("boggle").to_dicts()
    assert puzzledb.reward(['["TSAE", "aet"]', '["tea", "eat"]'], **task) == [1, 0]
    with pytest.raises(puzzledb.InputError, match="no lexicon `own`"):
        puzzledb.reward([task["answer"]], **task | {"answer": None})


def test_a_folder_loads_in_datasets_and_numpy():
    db = puzzledb.Database("folder.db")
    db.generate("sudoku", 3, size=6, seed=1, set="no: 1")
    db.generate("queens", 5, level="easy", seed=1, set="null")
    splits = db.dataset(["no: 1", "null"], "out", arrays=True, traces=True)
    data = datasets.load_dataset("out", cache_dir="cache")
    assert {it.split: it.tasks for it in splits} == data.num_rows == {"no_1": 3, "null": 5}
    assert puzzledb.reward(data["null"]["trace"], **data["null"].to_dict()) == [1] * 5

    inputs, labels = (np.load(f"out/arrays/no_1-{part}.npy") for part in ("inputs", "labels"))
    assert (puzzledb.sudoku.solve(inputs).solutions == labels).all()
    inputs, labels = (np.load(f"out/arrays/null-{part}.npy") for part in ("inputs", "labels"))
    assert (inputs.sum(), labels.sum(), (inputs <= labels).all()) == (5 * 6, 5 * 12, True)
    assert " ".join(f"{chr(97 + file)}{rank + 1}" for rank, file in np.argwhere(labels[0])) == data["null"][0]["answer"]


def test_boggle_leaves_offensive_words_out_unless_asked():
    dice = ["ssssss", "hhhhhh", "iiiiii", "tttttt"]
    usual, whole = (puzzledb.tasks("boggle", dice=dice, lexicon="en", unfiltered=it)[0] for it in (False, True))
    assert '"shit"' in whole["answer"] and '"shit"' not in usual["answer"]
    replies = [usual["answer"], whole["answer"]]
    assert puzzledb.reward(replies, kind="boggle", puzzle=usual["puzzle"], answer=usual["answer"]) == [1, 1]
