import inspect
import io
import re
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import puzzledb
from puzzledb import sudoku


def test_every_command_has_a_documented_method(command):
    commands = set(re.findall(r"^  (\w+) ", command("--help").stdout.split("\n\n")[2], re.MULTILINE))
    renamed = {"import": "import_files", "table": "import_table"}
    elsewhere = {"answer", "shell", "rockse", "sudoku", "boggle", "queens", "halma", "variant"}
    elsewhere |= {"completions", "man", "help"}
    methods = {name: it for name, it in inspect.getmembers(puzzledb.Database, callable) if name[0] != "_"}
    assert len(commands) > 25 and {renamed.get(name, name) for name in commands - elsewhere} <= methods.keys()
    manual = Path(__file__).parents[2].joinpath("docs/python.md").read_text()
    assert [name for name, it in methods.items() if not it.__doc__ or f"`{name}`" not in manual] == []


def test_the_command_shares_the_file(db, command):
    assert command("import", "queens", "-", "--solve", input="3\n4\n").returncode == 0
    assert db.sql("SELECT n, status FROM queens_result").rows == [(3, "unsolvable"), (4, "solved")]
    assert command("sql", "SELECT count(*) AS n FROM puzzle", "--format", "csv").stdout == "n\n2\n"
    assert [command(*words).returncode for words in [("sql", "nonsense"), ("nonsense",)]] == [1, 2]
    assert command("--version").stdout.split() == ["puzzledb", puzzledb.__version__]


def test_rows_of_any_sort_import_as_their_file_does(db, puzzles):
    rows = [
        {"name": name, "puzzle": puzzle, "stars": stars, "source": source}
        for name, puzzle, stars, source in zip(
            ["007", "=1+1", 'é,"\nx'], puzzles, [1.5, None, 3.25], ["007", "b", "c"], strict=False
        )
    ]
    frame = pd.DataFrame(rows)
    tables = [rows, iter(rows), frame, pl.DataFrame(rows), pa.Table.from_pylist(rows), frame.to_dict("records")]
    for at, given in enumerate([*tables, frame.to_dict("list")]):
        assert db.import_rows("sudoku", given, set=f"s{at}").added == 3
        assert db.export(set=f"s{at}", columns=list(rows[0])).to_dicts() == rows
    assert db.import_rows("sudoku", frame.assign(stars=[1, "x", pd.NA]), set="mixed").added == 3
    assert db.import_rows("sudoku", frame[frame.stars > 2], set="filtered").added == 1
    assert db.import_rows("sudoku", frame.puzzle, set="bare").added == 3
    assert db.import_rows("sudoku", sudoku.solve([[0] * 81]).solutions, set="array").added == 1
    assert db.import_files("sudoku", io.StringIO(frame.to_csv(index=False)), set="open")[0].added == 3


def test_an_error_has_its_file_and_line_and_loses_nothing(db, puzzles):
    Path("bad.csv").write_text(f"name,puzzle\na,{puzzles[0]}\nb,123\n")
    with pytest.raises(puzzledb.InputError, match="bad.csv, line 3, column 2") as caught:
        db.import_files("sudoku", [Path("bad.csv")])
    assert (caught.value.file, caught.value.line, caught.value.column, db.count()) == ("bad.csv", 3, 2, 0)
    rejects = []
    assert db.import_files("sudoku", "bad.csv", skip_bad=True, rejects=rejects)[0].added == 1
    assert [(it.line, it.row) for it in rejects] == [(3, "b,123")]
    with pytest.raises(puzzledb.InputError, match="SQL, line 2") as caught:
        db.sql("SELECT 1,\n nothing_such")
    assert caught.value.line == 2


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda db: db.import_files("sudoku", "nowhere.csv"), puzzledb.FileError, "nowhere.csv: no such file"),
        (lambda db: db.import_files("chess", "x"), puzzledb.UsageError, "`chess` is not a kind"),
        (lambda db: db.import_files("sudoku", [{"a": 1}]), puzzledb.UsageError, "`import_rows` takes rows"),
        (lambda db: db.import_rows("sudoku", []), puzzledb.InputError, "rows"),
        (lambda db: db.solve(threads=0), puzzledb.UsageError, "`threads`: found 0"),
        (lambda db: db.solve(timeout="soon"), puzzledb.UsageError, "`timeout`"),
        (lambda db: db.solve("sudoku", where="nonsense"), puzzledb.InputError, "`where`"),
        (lambda db: db.sql("DELETE FROM queens_puzzle"), puzzledb.InputError, "`write=True`"),
        (lambda db: db.sql("SELECT ?", [1]), puzzledb.UsageError, "expected a dict"),
        (lambda db: db.sql("SELECT :x", {"x": 2**70}), puzzledb.UsageError, "`parameters`"),
        (lambda db: db.sql("SELECT 1", output="puzzles.db"), puzzledb.Error, "puzzles.db"),
        (lambda db: db.solve("sudoku", horizon=3), puzzledb.UsageError, "which takes `max_solutions`$"),
        (lambda db: db.query("none"), puzzledb.InputError, "`query --list` names them"),
        (lambda db: db.import_rows("queens", {"n": 4}), puzzledb.UsageError, "columns of one length"),
        (lambda db: puzzledb.Database(":memory:"), puzzledb.UsageError, "a database is a file"),
        (lambda db: db.remove("sudoku"), puzzledb.UsageError, "`id` or `where`"),
        (lambda db: puzzledb.Database(__file__), puzzledb.DatabaseError, "not a SQLite database"),
        (lambda db: puzzledb.Database("none.db", read_only=True), puzzledb.DatabaseError, "none.db: no such"),
        (lambda db: puzzledb.Database(db.path, read_only=True).solve(), puzzledb.UsageError, "read_only"),
    ],
)
def test_errors_name_their_cause(db, call, error, message):
    with pytest.raises(error, match=message):
        call(db)


def test_notes_are_logged(db, caplog):
    db.generate("queens", 2, seed=1, solve=True)
    assert db.sets()[0].statuses["solved"] == 2
    db.subset("queens", "some", sample=5)
    assert [record.message for record in caplog.records] == ["`sample` asks for 5, and there are only 2"]


def test_sets_from_sets_and_attempts(db, puzzles):
    db.import_rows("sudoku", [*puzzles, *sudoku.disguise(puzzles[:10])], set="raw")
    assert db.solve()[0].statuses["solved"] == 110
    assert db.canonicalize().distinct == 100
    assert db.subset("sudoku", "clean", set="raw", distinct=True).copies == 10
    assert [it.added for it in db.split("clean", {"train": 0.9, "test": 0.1}, stratify="grade")] == [90, 10]
    assert db.augment("test", "more", 2).added == 20
    assert len(db.query("sudoku-leaks", a="train", b="test")) == 0 < len(db.query("sudoku-leaks", a="more", b="test"))
    db.rename("more", "copies")
    assert (db.remove(set="copies", where="position > 5"), db.remove(set="copies")) == (15, 5)
    assert [(it.name, it.puzzles) for it in db.sets()] == [("raw", 110), ("clean", 100), ("train", 90), ("test", 10)]

    sheet = db.export(set="test", columns="id,result_solution AS answer").to_pandas()
    sheet.loc[0, "answer"] = "no idea"
    assert [row["verdict"] for row in db.check_answers("sudoku", sheet).table.to_dicts()] == ["wrong"] + ["correct"] * 9
    assert db.check_answers("sudoku", sheet, save="model").saved == 10
    mark = db.check("sudoku", sheet.id[1], f"It is {sheet.answer[1]}.", extract=True, save="me")
    assert (mark.id, mark.verdict, mark.extracted) == (sheet.id[1], "correct", sheet.answer[1])
    assert db.sql("SELECT player, count(*) FROM attempt GROUP BY 1").rows == [("me", 1), ("model", 10)]

    log = [{"doc": {"key": int(id)}, "reply": answer} for id, answer in zip(sheet.id, sheet.answer, strict=True)]
    runs = [db.check_answers("sudoku", log, puzzle_column="doc.key", save="twice", source=run) for run in "aab"]
    assert [(run.correct, run.saved) for run in runs] == [(9, 10), (9, 0), (9, 10)]
    again = db.check_again("sudoku", set="test")
    assert (again.correct, again.wrong, again.unmarked, len(again.table)) == (28, 3, 0, 3)


def test_replacing_keeps_attempts_unless_told_to_drop_them(db, puzzles):
    db.import_rows("sudoku", puzzles[:2], set="mine")
    db.check("sudoku", 1, "unsolvable", save="ada")
    grown = db.import_rows("sudoku", puzzles[:3], set="mine", replace=True)
    assert (grown.added, grown.already_there, grown.removed) == (1, 2, 0)
    with pytest.raises(puzzledb.InputError, match="drop_attempts"):
        db.import_rows("sudoku", puzzles[1:3], set="mine", replace=True)
    with pytest.raises(puzzledb.InputError, match="drop_attempts"):
        db.generate("sudoku", 2, seed=99, set="mine", replace=True)
    assert db.sql("SELECT id, player FROM attempt").rows == [(1, "ada")]
    shrunk = db.import_rows("sudoku", puzzles[1:3], set="mine", replace=True, drop_attempts=True)
    assert (shrunk.removed, shrunk.attempts_removed) == (1, 1)


def test_a_recipe_has_the_commands_that_made_a_set(db):
    db.generate("queens", 3, seed=4, set="mine", n=10)
    assert db.recipe("mine").splitlines()[-1] == "puzzledb generate queens --count 3 --seed 4 --n 10 --set mine"


def test_shards_and_verifying(db):
    db.generate("queens", 6, seed=1, n=6, placed=1)
    shards = db.shard(2, method="count")
    for shard in shards:
        puzzledb.Database(shard.path).solve()
    assert sum(merged.results for merged in db.merge(shards)) == 6
    verified = db.verify(deep=True)
    assert (verified.results, verified.problems) == (6, [])
    assert db.sql("UPDATE queens_outcome SET solution = 'a1' WHERE id = 2", write=True).changed == 1
    assert [(it.id, it.method) for it in db.verify().problems] == [(2, "count")]


def test_the_best_boggle_board_is_proved(db):
    db.import_lexicon("tiny", ["cat", "act", "cats", "dog"])
    (best,) = db.best_boards(2, lexicon="tiny", prove=True)
    assert (best.score, best.proved) == (3, True)
    dice = ["dzzzzz", "ozzzzz", "gzzzzz", "cccccc"]
    assert [it.score for it in db.best_boards((2, 2), lexicon="tiny", dice=dice, prove=True, at_least=1)] == [1, 1, 1]
    assert not db.best_boards(2, lexicon="tiny", seed=1)[0].proved


def test_tables_queries_and_lexicons(db):
    assert db.import_table("marks", pd.DataFrame({"who": ["a", "b"], "mark": [1, 2]})).columns["mark"] == "INTEGER"
    db.save_query("good", "SELECT who FROM marks WHERE mark >= :least")
    assert db.query("good", least=2).rows == db.query("good", {"least": 2}).rows == [("b",)]
    assert [it.parameters for it in db.queries() if not it.built_in] == [["least"]]
    assert db.compare("SELECT 'b'", "good", {"least": 2}).difference is None
    assert db.compare("SELECT 'a'", "good", {"least": 2}).difference
    db.forget_query("good")
    assert [db.remove_table("marks").rows, db.tables()] == [2, []]
    assert db.import_lexicon("tiny", ["cat", "act"]) == 2
    assert db.sql("SELECT boggle_score('cat xxx xxx', 'tiny')").rows == [(1,)]
    db.remove_lexicon("tiny")
    assert [it.name for it in db.lexicons()] == ["en", "fr"]


def test_pictures_and_pages(demo):
    picture = demo.show("rockse", "paper", output="path.svg")
    assert "paper" in str(picture) and Path("path.svg").read_text() == picture._repr_svg_()
    assert demo.report(limit=1, output="report.html") == Path("report.html").read_text()
    assert "Zoé &lt;b&gt;" in demo.worksheet("demo-sudoku", students=["Zoé <b>"], limit=1, lang="fr")
    assert demo.export("halma", output="all.parquet") == len(pd.read_parquet("all.parquet")) == demo.count("halma")


def test_a_book_and_a_worksheet_are_the_command_lines(demo, command):
    recipe = 'title = "Été"\n[[section]]\ntitle = "Words"\nset = "demo-boggle"\ncount = 2\n'
    Path("book.toml").write_text(recipe, encoding="utf-8")
    assert demo.book(recipe, output="text.pdf") == demo.book("book.toml", output=Path("file.pdf")) > 4
    command("--db", demo.path, "book", "book.toml", "--output", "command.pdf")
    assert Path("text.pdf").read_bytes() == Path("file.pdf").read_bytes() == Path("command.pdf").read_bytes()
    with pytest.raises(puzzledb.Error, match="line 6: unknown key `cuont`"):
        demo.book(recipe + "cuont = 1", output="text.pdf")
    page = demo.worksheet("demo-sudoku", limit=2, paper="a5", output="sheet.pdf", key="key.html")
    assert Path("sheet.pdf").read_bytes().startswith(b"%PDF")
    assert "Answers" not in page and "Answers" in Path("key.html").read_text(encoding="utf-8")
