"""Importing, solving, browsing, querying and editing."""

import csv
import re
import subprocess

from conftest import EASY, act, upload
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_file_is_previewed_imported_solved_and_exported(site, page):
    page.goto(".")
    content = f"name,puzzle\n{MARKUP},{EASY}\nshort,123\nopen,{'0' * 81}\n"
    dropped = page.evaluate_handle(
        "text => { const data = new DataTransfer(); data.items.add(new File([text], 'my sudoku.csv')); return data }",
        content,
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": dropped})
    expect(page.get_by_role("heading", name="2 puzzles and 1 bad row")).to_be_visible()
    expect(page.get_by_role("cell", name="short,123")).to_be_visible()
    assert site.rows("SELECT count(*) FROM puzzle") == [(0,)]

    page.get_by_label("Leave out the bad rows").check()
    page.get_by_role("button", name="Import 2 puzzles").click()
    expect(page.locator(".ended")).to_contain_text("Skipped 1 bad row")
    page.get_by_role("link", name="Open my sudoku").click()
    expect(page.locator(".gallery .card").first).to_contain_text(MARKUP)
    act(page, "Solve").get_by_role("button").click()
    expect(page.locator(".ended")).to_contain_text("2 solved")

    page.get_by_role("link", name="Open my sudoku").click()
    page.get_by_label("SQL condition").fill("solution_count = 1")
    page.get_by_role("button", name="Filter").click()
    expect(page.locator(".gallery .card")).to_have_count(1)
    with page.expect_download() as download:
        act(page, "Export").get_by_role("button").click()
    [row] = csv.DictReader(download.value.path().read_text().splitlines())
    assert (row["name"], row["result_solution"][:9]) == (MARKUP, "483921657")

    form = act(page, "Save as a set")
    form.get_by_label("Set name").fill("proper")
    form.get_by_role("button").click()
    page.get_by_role("link", name="Open proper").click()
    act(page, "Worksheet").get_by_role("button").click()
    expect(page.locator("body")).to_contain_text(MARKUP)


def test_a_long_solve_shows_progress_and_is_cancelled(site, page):
    site.add("queens", "n\n21\n")
    page.goto("set?name=queens")
    form = act(page, "Solve")
    form.get_by_label("Method").select_option("count")
    form.get_by_role("button").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".ended")).to_contain_text("Cancelled")
    assert site.rows("SELECT * FROM queens_result") == []


def test_pages_charts_and_search_have_addresses(site, page):
    site.run("generate", "sudoku", "--count", "60", "--seed", "1", "--set", "many")
    site.run("solve")
    cards = page.locator(".gallery .card")
    page.goto("set?name=many")
    page.get_by_role("link", name="Next").click()
    expect(cards.first).to_contain_text("#25")
    page.get_by_role("link", name="Last").click()
    expect(cards.last).to_contain_text("#60")
    page.go_back()
    expect(cards.first).to_contain_text("#25")

    site.run("sudoku", "rate")
    [(level, count)] = site.rows("SELECT level, count(*) FROM sudoku_rating GROUP BY 1 ORDER BY 2 DESC LIMIT 1")
    page.get_by_role("link", name="Charts").click()
    expect(page.locator(".charts")).not_to_contain_text("grade")
    page.locator("a.bar", has_text=level).click()
    expect(page.locator("[data-counted]")).to_have_text(f"{count} puzzles")

    [(puzzle,)] = site.rows("SELECT puzzle FROM sudoku_result WHERE id = 41")
    page.get_by_role("searchbox").fill("\n".join(re.findall(".{9}", puzzle.replace(".", "0"))))
    page.keyboard.press("Enter")
    expect(cards).to_have_text([re.compile("#41")])
    page.get_by_role("searchbox").fill("MÂN")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="many").click()
    expect(cards).to_have_count(24)


def test_sql_runs_fails_in_place_stops_and_cannot_write(site, page):
    site.add("sudoku", f"puzzle\n{EASY}\n")

    def run(sql):
        page.get_by_role("textbox", name="SQL").fill(sql)
        with page.expect_navigation():
            page.keyboard.press("Control+Enter")

    page.goto("sql")
    run("SELECT id, clues FROM sudoku_grid")
    expect(page.get_by_role("cell", name="32")).to_be_visible()
    expect(page.locator(".gallery svg")).to_have_count(1)
    run("SELECT id,\n  nosuch FROM sudoku_grid")
    expect(page.locator("mark")).to_have_text("nosuch")
    run(f"SELECT 'first'; /* {'long ' * 20_000} */ SELECT 'second'")
    expect(page.get_by_role("cell")).to_have_text(["first", "second"])
    expect(page.get_by_role("link", name="jsonl")).to_have_count(0)
    run(f"/* {'long ' * 20_000} */ SELECT 'second'")
    with page.expect_download() as download:
        page.get_by_role("link", name="jsonl").click()
    assert "second" in download.value.path().read_text()
    run("DELETE FROM sudoku_puzzle")
    expect(page.get_by_role("alert")).to_contain_text("can only read")
    run("WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT max(n) FROM c")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#rows")).to_have_text("Stopped.")
    assert site.rows("SELECT count(*) FROM puzzle") == [(1,)]


def test_the_best_path_follows_an_edit(site, page):
    site.add("rockse", 'grid,jumps\n"[[1,2],[3,4]]","[(0,1),(1,0),(1,1)]"\n')
    page.goto("edit?kind=rockse&id=1")
    expect(page.locator("#live")).to_contain_text("eight 5")
    page.get_by_label("(0,1)", exact=True).fill("-9")
    expect(page.locator("#live")).to_contain_text("eight -4")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name="Greedy beside the optimum")).to_be_visible()
    expect(page.locator("main > .results")).to_contain_text("weight -4")
    assert site.rows("SELECT weight FROM rockse_result") == [(-4,)]


def test_forms_work_before_the_script_has_come(site, page):
    site.add("queens", "n\n21\n")
    page.route("**/app.js", lambda route: route.abort())
    page.goto("set?name=queens")
    form = act(page, "Solve")
    form.get_by_label("Method").select_option("count")
    form.get_by_role("button").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("heading", name="Solving queens")).to_be_visible()
    page.unroute("**/app.js")
    page.reload()
    expect(page.locator(".ended")).to_contain_text("Cancelled")


def test_two_tabs_edit_one_grid(site, page):
    site.add("rockse", 'grid,jumps\n"[[1,2],[3,4]]","[(0,1),(1,0),(1,1)]"\n')
    tabs = [page, page.context.new_page(), page.context.new_page()]
    for tab, cell in zip(tabs, ["(0,1)", "(1,0)", "(0,1)"], strict=True):
        tab.goto("edit?kind=rockse&id=1")
        tab.get_by_label(cell, exact=True).fill(str(7 + tabs.index(tab)))
    for tab in tabs[:2]:
        tab.get_by_role("button", name="Save").click()
        tab.wait_for_url("**/puzzle?*")
    tabs[2].get_by_role("button", name="Save").click()
    expect(tabs[2].get_by_role("alert")).to_contain_text("The cell (0,1) changed elsewhere")
    assert site.rows("SELECT penalite FROM Cases") == [(1,), (7,), (8,), (4,)]
    tabs[2].reload()
    expect(tabs[2].get_by_label("(0,1)", exact=True)).to_have_value("9")
    tabs[2].get_by_role("link", name="Discard them").click()
    expect(tabs[2].get_by_label("(0,1)", exact=True)).to_have_value("7")
    expect(tabs[2].get_by_role("link", name="Discard them")).to_be_hidden()


def test_the_rating_filter_finds_unrated_sudokus(site, page):
    site.run("generate", "sudoku", "--count", "1", "--level", "easy", "--seed", "1", "--set", "mine")
    site.run("generate", "sudoku", "--count", "2", "--level", "hard", "--seed", "2", "--set", "mine", "--append")
    site.rows("DELETE FROM sudoku_difficulty")
    for limits, count in [("low=2", "2 puzzles"), ("high=2", "1 puzzle")]:
        page.goto(f"set?name=mine&{limits}")
        expect(page.locator("[data-counted]")).to_have_text(count)


def test_files_of_one_name_become_a_set_only_once_it_is_named(site, page, tmp_path):
    page.goto("import")
    upload(page, tmp_path, {"queens.csv": "n\n4\n", "queens.txt": "5\n"})
    expect(page.get_by_label("Set name")).to_have_value("")
    expect(page.locator("[data-follows]")).to_contain_text("queens.txt")


def test_an_action_takes_the_filter_on_screen_and_says_how_many(site, page):
    site.add("queens", "n\n4\n5\n6\n7\n8\n")
    page.goto("set?name=queens")
    expect(act(page, "Export").get_by_role("button")).to_have_text("Export 5 puzzles")
    page.get_by_label("SQL condition").focus()
    page.keyboard.type("n > 5")
    expect(page.locator(".menu[open]")).to_have_count(0)
    form = act(page, "Save as a set")
    expect(form.get_by_role("button")).to_have_text("Save 3 puzzles")
    form.get_by_label("Set name").fill("  Été à 3 ")
    form.get_by_role("button").click()
    page.get_by_role("link", name="Open Été à 3").click()
    with page.expect_download() as download:
        act(page, "Export").get_by_role("button").click()
    assert download.value.suggested_filename == "Été à 3.csv"
    assert site.rows("SELECT count(*) FROM puzzle WHERE set_name = 'Été à 3'") == [(3,)]


def test_a_refusal_stands_beside_its_form_in_the_forms_words(site, page):
    site.add("queens", "n\n4\n5\n6\n")
    site.run("subset", "queens", "--into", "some", "--where", "n < 6")
    page.goto("set?name=queens&where=n=6")
    form = act(page, "Save as a set")
    form.get_by_label("Set name").fill("some")
    form.get_by_role("button").click()
    expect(page.locator(".error")).to_contain_text("give “Replace it” or another set name")
    if page.get_by_role("link", name="Go back").count():
        page.get_by_role("link", name="Go back").click()
        act(page, "Save as a set").get_by_label("Set name").fill("some")
    form.get_by_label("If that set has").select_option(label="Replace it")
    form.get_by_role("button").click()
    expect(page.locator(".ended")).to_contain_text("removed 2")


def test_jobs_say_what_the_command_line_says(site, page):
    hard = "800000000003600000070090200050007000000045700000100030001000068008500010090000400"
    site.add("sudoku", f"puzzle\n{hard}\n{'0' * 81}\n")
    page.goto("set?name=sudoku")
    form = act(page, "Rate")
    form.get_by_label("Seconds a puzzle").fill("0.0001")
    form.get_by_role("button").click()
    expect(page.locator(".ended")).to_contain_text("ran out of time")

    page.goto("set?name=sudoku")
    form = act(page, "Worksheet")
    form.get_by_label("How many").fill("1")
    form.get_by_role("button").click()
    expect(page.locator(".notice").first).to_contain_text("the first 1 of 2 puzzles")
    page.get_by_role("link", name="Open the worksheet").click()
    expect(page.locator("svg").first).to_be_visible()


def test_files_are_named_as_the_command_line_names_them(site, page):
    page.goto("import")
    upload(page, site.folder, {"week.1.csv": "n\n4\n", "week.2.csv": "n\n5\n6\n"})
    page.get_by_role("link", name="queens").click()
    page.get_by_role("button", name="Import 3 puzzles").click()
    expect(page.locator(".ended")).to_be_visible()

    page.goto("import")
    tables = {
        "Cases.csv": "id_grille,i,j,penalite\n1,0,0,3\n1,0,1,4\n",
        "Saut.csv": "id_grille,delta_i,delta_j\n1,0,1\n",
        "Grille.csv": "id_grille,nom\n1,a\n",
    }
    upload(page, site.folder, tables)
    page.get_by_role("link", name="rockse").click()
    page.get_by_role("button", name="Import 1 puzzle").click()
    expect(page.locator(".ended")).to_be_visible()
    assert site.rows("SELECT name FROM puzzle_set ORDER BY id") == [("week.1",), ("week.2",), ("Grille",)]


def test_import_waits_for_an_option_to_be_applied(site, page):
    page.goto("import")
    upload(page, site.folder, {"boggle.txt": "cats/rein/dole/maps\n"})
    button = page.get_by_role("button", name="Import 1 puzzle")
    expect(button).to_be_visible()
    page.get_by_text("Reading options").click()
    page.get_by_label("lexicon").fill("en")
    expect(button).to_be_hidden()
    page.get_by_role("button", name="Read again").click()
    button.click()
    expect(page.locator(".ended")).to_be_visible()
    assert site.rows("SELECT lexicon FROM boggle_board") == [("en",)]


def test_a_set_is_generated_split_renamed_and_removed(site, page):
    def sets():
        return site.rows("SELECT set_name, count(*) FROM puzzle GROUP BY 1")

    page.goto("generate")
    page.get_by_label("Level", exact=False).first.select_option("easy")
    page.get_by_label("How many").fill("10")
    page.get_by_label("Set name").fill("new")
    page.get_by_text("More options").click()
    page.get_by_label("minimal").check()
    page.get_by_role("button", name="Generate").click()
    page.get_by_role("link", name="Open new").click()
    assert site.rows("SELECT level, count(*) FROM sudoku_rating GROUP BY 1") == [("easy", 10)]
    assert '"minimal"' in site.rows("SELECT options FROM set_recipe")[0][0]

    act(page, "Split").get_by_role("button", name="Split 10 puzzles").click()
    page.get_by_role("link", name="Open new-test").click()
    form = act(page, "Rename")
    form.get_by_label("Set name").fill(" exam ")
    form.get_by_role("button").click()
    expect(page.locator("h1")).to_contain_text("exam")
    assert sets() == [("exam", 2), ("new", 10), ("new-train", 8)]

    def remove(address, label, meanwhile=lambda: None):
        page.goto(address)
        form = act(page, "Remove")
        expect(form.get_by_role("button")).to_have_text(label)
        meanwhile()
        form.get_by_role("checkbox").check()
        form.get_by_role("button").click()
        return page.locator(".error, .ended").first

    expect(remove("set?name=exam", "Remove the set and its 2 puzzles")).to_contain_text("Removed the set")
    expect(remove("set?name=new&where=id>7", "Remove 3 puzzles")).to_contain_text("Removed 3 puzzles")
    more = ["generate", "sudoku", "--count", "1", "--set", "new", "--append"]
    expect(remove("set?name=new&where=id>5", "Remove 2 puzzles", lambda: site.run(*more))).to_contain_text("nothing was")
    assert sets() == [("new", 8), ("new-train", 8)]


def test_a_file_of_answers_is_marked_and_its_players_compared(site, page):
    site.add("queens", "n\n4\n3\n")
    answers = "player,id,answer\nAda,1,b1 d2 a3 c4\nAda,2,unsolvable\nBob,1,a1 b2 c3 d4\n"
    for said in ["Saved 3 attempts", "3 saved before"]:
        page.goto("set?name=queens")
        page.get_by_role("main").get_by_role("link", name="Players").click()
        page.wait_for_url("**/players?*")
        upload(page, site.folder, {"class.csv": answers})
        expect(page.get_by_role("heading", name="2 correct, 0 legal, 1 wrong")).to_be_visible()
        page.get_by_role("button", name="Keep 3 attempts").click()
        expect(page.locator(".ended")).to_contain_text(said)
    page.get_by_role("link", name="Compare the players").click()
    expect(page.locator("tbody td:first-child")).to_have_text(["Ada", "Bob"])
    assert site.rows("SELECT DISTINCT source FROM attempt") == [("class.csv",)]


def test_a_book_is_made_of_a_filter_and_then_of_its_edited_recipe(site, page):
    def text_of(link):
        with page.expect_download() as download:
            link.click()
        return subprocess.run(["pdftotext", download.value.path(), "-"], check=True, capture_output=True, text=True).stdout

    site.add("queens", "n\n4\n5\n6\n7\n")
    page.goto("set?name=queens&where=n>4")
    form = act(page, "Book")
    form.get_by_label("Title").fill('Reines "d\'été"')
    form.get_by_role("button", name="Make a book of 3 puzzles").click()
    expect(page.locator(".ended")).to_contain_text("a paperback usually needs")
    assert "été" in text_of(page.get_by_role("link", name="Download Reines"))

    page.get_by_role("link", name="Edit the recipe").click()
    recipe = page.get_by_label("Recipe").input_value()
    assert 'where = "n>4"' in recipe
    page.get_by_label("Recipe").fill(recipe + "colur = true\n")
    page.get_by_role("button", name="Make the PDF").click()
    expect(page.get_by_role("alert")).to_contain_text("colur")
    longer = recipe + "[[section]]\ntitle = 'Encore'\nkind = 'sudoku'\ncount = 1\n"
    page.get_by_label("Recipe").fill(longer)
    page.get_by_role("button", name="Make the PDF").click()
    assert "Encore" in text_of(page.get_by_role("link", name="Download book.pdf"))
    page.go_back()
    expect(page.get_by_label("Recipe")).to_have_value(longer)

    site.run("solve")
    page.goto("set?name=queens")
    form = act(page, "Worksheet")
    form.get_by_label("Format").select_option("pdf")
    assert "queens" in text_of(form.get_by_role("button", name="of 4 puzzles"))
