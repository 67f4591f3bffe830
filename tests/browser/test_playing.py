"""Choosing a game, and coming back to it."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect


def tile(page, name):
    return page.locator(f'#board [data-name="{name}"]')


def place(page, *squares):
    for square in squares:
        tile(page, square).click()
        expect(tile(page, square)).to_contain_class("queen")


@pytest.fixture
def begun(site, page):
    site.add("queens", "n\n4\n")
    page.goto("game?kind=queens&id=1")
    place(page, "b1")


@pytest.mark.parametrize("kind", ["rockse", "sudoku", "boggle", "queens", "halma", "variant"])
def test_an_empty_database_offers_a_game_and_a_next_one(site, page, kind):
    page.goto("play")
    page.get_by_role("form", name=kind, exact=True).get_by_role("button", name="medium").click()
    expect(page.locator("h1")).to_contain_text("#1")
    page.get_by_role("button", name="Next").click()
    expect(page.locator("h1")).to_contain_text("#2")
    page.goto(f"set?name=play-{kind}&level=medium")
    expect(page.locator("[data-counted]")).to_have_text("2 puzzles")
    assert site.rows("SELECT count(*) FROM saved_game") == [(0,)]


def test_a_stored_puzzle_comes_first_though_it_is_unrated(site, page):
    site.run("generate", "sudoku", "--count", "1", "--level", "easy", "--seed", "1", "--set", "mine")
    site.run("generate", "sudoku", "--count", "1", "--level", "hard", "--seed", "2", "--set", "mine", "--append")
    site.rows("DELETE FROM sudoku_difficulty")
    page.goto("play")
    page.get_by_role("form", name="sudoku").get_by_role("button", name="hard").click()
    expect(page.locator("h1")).to_contain_text("#2")


def test_a_game_and_a_name_outlast_the_server_with_no_site_data(site, page):
    page.add_init_script("""for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
        Object.defineProperty(window, name, { get() { throw new DOMException("blocked", "SecurityError") } });
    }""")
    site.add("queens", "n\n4\n")
    page.goto("play")
    page.get_by_label("Your name").fill("Zoé")
    with page.expect_response("**/play/name"):
        page.keyboard.press("Enter")
    page.goto("game?kind=queens&id=1")
    place(page, "b1", "d2")

    site.stop()
    tile(page, "a3").click()
    expect(page.locator("#note")).to_contain_text("Not played: a3")
    site.start()
    page.goto(f"{site.address}play")
    expect(page.get_by_label("Your name")).to_have_value("Zoé")
    page.get_by_role("link", name="Zoé, 2 moves").click()
    place(page, "a3", "c4")
    expect(page.locator(".verdict")).to_contain_text("Solved")
    assert site.rows("SELECT player, verdict FROM attempt") == [("Zoé", "correct")]


def test_a_second_tab_overwrites_nothing(site, page, begun):
    other = page.context.new_page()
    other.goto("game?kind=queens&id=1")
    place(other, "d2")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#state .error")).to_contain_text("another tab")
    expect(tile(page, "d2")).to_contain_class("queen")
    place(page, "a3")
    assert site.rows("SELECT moves FROM saved_game") == [('["b1","d2","a3"]',)]


def test_a_move_that_waits_says_so_and_takes_no_other(site, page, begun):
    with closing(sqlite3.connect(site.folder / "test.db")) as db:
        db.execute("BEGIN EXCLUSIVE")
        tile(page, "d2").click()
        tile(page, "a3").click()
        expect(page.locator("#note")).to_contain_text("is waiting")
        tile(page, "c4").click()
        expect(page.locator("#note .error")).to_have_text(["Not played: a3.", "Not played: c4."])
    expect(tile(page, "d2")).to_contain_class("queen")
    assert site.rows("SELECT moves FROM saved_game") == [('["b1","d2"]',)]


def test_a_game_is_wiped_or_discarded_only_on_request(site, page, begun):
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_text("More", exact=True).click()
    page.get_by_role("button", name="Start again").click()
    expect(page.locator(".facts")).to_contain_text("Queens: 0")
    place(page, "a1")
    site.run("remove", "--set", "queens")
    page.goto("play")
    page.get_by_role("link", name="me, 1 move").click()
    expect(page.locator("#state")).to_contain_text("edited or removed")
    page.go_back()
    page.get_by_role("button", name="Discard").click()
    expect(page.get_by_text("Games in progress")).to_have_count(0)
    assert site.rows("SELECT * FROM saved_game") == []


def test_opening_a_page_stores_nothing_and_stops_the_clock(site, page):
    page.clock.install()
    site.add("queens", "n,queens\n1,a1\n")
    site.add("boggle", "board,lexicon\ncats/rein/dole/maps,en\n")
    page.goto("game?kind=queens&id=1")
    expect(page.locator(".verdict")).to_contain_text("nothing to play")
    page.goto("game?kind=boggle&id=1")
    expect(page.locator("#clock")).to_have_text("3:00")
    page.clock.fast_forward("10:00")
    page.get_by_text("More", exact=True).click()
    page.get_by_label("Your name").fill("Ada")
    with page.expect_response("**/game/act?*"):
        page.keyboard.press("Enter")
    expect(page.locator("#board")).to_have_text("")
    assert site.rows("SELECT * FROM saved_game") == []

    page.get_by_role("button", name="Start", exact=True).click()
    expect(tile(page, "(0,0)")).to_have_text("C")
    with page.expect_response("**/game/clock?*"):
        page.clock.fast_forward("01:00")
    page.reload()
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    page.clock.fast_forward("10:00")
    page.get_by_role("button", name="Resume").click()
    expect(tile(page, "(0,0)")).to_have_text("C")
    expect(page.locator("#clock")).to_contain_text("1:")
    assert site.rows("SELECT * FROM attempt") == []


def test_next_passes_over_a_copy_and_follows_a_renamed_set(site, page):
    site.add("queens", "n,name\n4,gives-it-away\n5,b\n")
    site.run("subset", "queens", "--into", "copies")
    page.goto("game?kind=queens&id=1")
    expect(page.locator("h1")).to_have_text("queens #1")
    place(page, "b1")
    site.run("rename", "--set", "queens", "mine")
    page.reload()
    page.get_by_role("button", name="Next").click()
    expect(page.locator("h1")).to_contain_text("#2")
    page.goto("game?kind=queens&id=4")
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#note")).to_contain_text("No other puzzle")


def test_an_attempt_counts_its_hints(site, page):
    site.add("queens", "n\n4\n")
    page.goto("game?kind=queens&id=1")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#board .hint")).to_have_count(1)
    page.reload()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_text("More", exact=True).click()
    page.get_by_role("button", name="Give up").click()
    expect(page.locator(".verdict")).to_contain_text("is kept")
    assert site.rows("SELECT verdict, malformed, extra FROM attempt") == [("wrong", 0, '{"hints":1}')]


def test_a_double_tap_on_start_takes_no_die(site, page):
    site.add("boggle", "board,lexicon\ncats/rein/dole/maps,en\n")
    page.goto("game?kind=boggle&id=1")
    page.get_by_role("button", name="Start", exact=True).click()
    expect(tile(page, "(0,0)")).to_have_text("C")
    tile(page, "(1,1)").dispatch_event("click", {"detail": 2})
    tile(page, "(0,0)").click()
    expect(page.get_by_label("Word")).to_have_value("c")
