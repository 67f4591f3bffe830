"""Importing, solving, browsing, querying and editing."""

import csv
import re

from playwright.sync_api import expect

EASY = "003020600900305001001806400008102900700000008006708200002609500800203009005010300"
MARKUP = "<img src=x onerror=alert(1)>"


def act(page, name):
    """Opens one of a set's actions, and gives its form."""
    menu = page.locator("details.menu", has=page.get_by_text(name, exact=True))
    menu.locator("summary").click()
    return menu.locator("form")


def test_a_file_is_previewed_imported_solved_and_exported(site, page):
    upload = site.folder / "my sudoku.csv"
    upload.write_text(f"name,puzzle\n{MARKUP},{EASY}\nshort,123\nopen,{'0' * 81}\n")
    page.goto(".")
    page.get_by_role("link", name="Import a file").click()
    page.wait_for_url("**/import")
    page.locator("input[type=file]").set_input_files(upload)
    expect(page.get_by_role("heading", name="2 puzzles and 1 bad row")).to_be_visible()
    expect(page.get_by_role("cell", name="short,123")).to_be_visible()
    assert site.rows("SELECT count(*) FROM puzzle") == [(0,)]

    page.get_by_label("Leave out the bad rows").check()
    page.get_by_role("button", name="Import").click()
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
    form.get_by_label("Its name").fill("proper")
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

    [(grade, count)] = site.rows("SELECT grade, count(*) FROM sudoku_result GROUP BY 1 ORDER BY 2 DESC LIMIT 1")
    page.get_by_role("link", name="Charts").click()
    page.locator("a.bar", has_text=grade).click()
    expect(page.get_by_text(f"{count} puzzles")).to_be_visible()

    [(puzzle,)] = site.rows("SELECT puzzle FROM sudoku_result WHERE id = 41")
    page.get_by_role("searchbox").fill(puzzle.replace(".", "0"))
    page.keyboard.press("Enter")
    expect(cards).to_have_text([re.compile("#41")])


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
