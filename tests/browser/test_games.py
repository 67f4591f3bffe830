"""One finished game of each kind."""

import time

import pytest
from playwright.sync_api import expect


@pytest.fixture
def start(site, page):
    def start(kind, content):
        site.add(kind, content)
        page.goto(f"play?kind={kind}&id=1")
        expect(page.locator(".facts")).to_be_visible()
        expect(page.get_by_role("group", name="Board")).to_have_count(1)

    return start


def tile(page, name):
    return page.locator(f'#board [data-name="{name}"]')


def kept(site, page):
    expect(page.locator(".verdict")).to_contain_text("is kept")
    page.reload()
    expect(page.locator(".verdict")).to_be_visible()
    return site.rows("SELECT player, verdict FROM attempt")


def test_rockse_is_judged_against_the_optimum(site, page, start):
    start("rockse", 'grid,jumps\n"[[1,2,9],[3,4,9],[9,9,0]]","[(0,1),(1,-1),(1,0),(1,1)]"\n')
    tile(page, "(2,2)").click()
    expect(page.locator("#state .error")).to_be_visible()
    page.get_by_role("button", name="Hint").click()
    expect(tile(page, "(1,1)")).to_contain_class("hint")
    for cell in ["(0,1)", "(1,2)"]:
        tile(page, cell).click()
    expect(page.locator(".facts")).to_contain_text("Weight: 12")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".facts")).to_contain_text("Weight: 3")
    for cell in ["(1,0)", "(1,1)", "(2,2)"]:
        tile(page, cell).click()
    assert kept(site, page) == [("me", "legal")]


def test_sudoku_by_keyboard_survives_a_reload(site, page, start):
    start("sudoku", "puzzle\n..34341221434321\n")
    tile(page, "r1c1").focus()
    page.keyboard.press("Shift+Digit2")
    expect(tile(page, "r1c1")).to_have_accessible_name("r1c1, pencilled 2")
    page.keyboard.press("3")
    expect(tile(page, "r1c1")).to_contain_class("clash")
    page.keyboard.press("1")
    expect(page.locator(".facts")).to_have_text("1 cell to fill")
    page.reload()
    expect(tile(page, "r1c1")).to_have_text("1")
    tile(page, "r1c1").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("2")
    assert kept(site, page) == [("me", "correct")]


def test_boggle_ends_with_the_clock(site, page, start):
    page.clock.install()
    start("boggle", "board,lexicon\ncats/rein/dole/maps,en\n")
    for cell in ["(0,0)", "(0,1)", "(0,2)"]:
        tile(page, cell).click()
    page.get_by_role("button", name="Add").click()
    expect(page.locator(".facts")).to_contain_text("1 word, 1 point")
    page.get_by_label("Word").fill("zebra")
    page.get_by_label("Word").press("Enter")
    expect(page.locator("#state .error")).to_contain_text("zebra")
    page.clock.set_system_time(time.time() + 200)
    expect(page.locator(".verdict")).to_contain_text("Your partner wins")
    assert kept(site, page) == [("me", "legal")]


def test_queens_by_touch_shows_attacks(site, page, start):
    start("queens", "n\n4\n")
    page.get_by_label("Your name").fill("a class")
    tile(page, "b1").tap()
    expect(tile(page, "d3")).to_contain_class("attacked")
    expect(tile(page, "d2")).not_to_contain_class("attacked")
    for square in ["d2", "a3", "c4"]:
        tile(page, square).tap()
    assert kept(site, page) == [("a class", "correct")]


def test_halma_is_won_by_following_hints(site, page, start):
    start("halma", 'size,jumps,pawns\n4,short,"[(0,0),(2,1),(3,3)]"\n')
    for moves in range(1, 12):
        page.get_by_role("button", name="Hint").click()
        _, origin, _, target = page.locator("#state .notice").inner_text().split(". ")[0].split()
        tile(page, origin).click()
        tile(page, target).click()
        expect(page.locator(".facts")).to_contain_text(f"Moves: {moves}")
        if page.locator(".verdict").count():
            break
    assert kept(site, page) == [("me", "correct")]


def test_a_click_counts_though_the_board_is_redrawn_during_it(page, start):
    start("rockse", 'grid,jumps\n"[[1,2],[3,4]]","[(0,1),(1,0)]"\n')
    tile(page, "(0,1)").hover()
    page.mouse.down()
    page.keyboard.press("?")
    expect(tile(page, "(0,1)")).to_contain_class("hint")
    page.mouse.up()
    expect(page.locator(".facts")).to_contain_text("Weight: 3")


def test_a_variant_is_played_over_its_picture(site, page, start):
    start("variant", ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~7~R2C1~R3C1.~R3C2_1.V~R3C3~R3C4\n")
    expect(page.locator(".side")).to_contain_text("dashed cage")
    picture, board = (page.locator(it).bounding_box() for it in [".backdrop svg", ".board"])
    assert picture == pytest.approx(board, abs=1)
    tile(page, "r2c1").click()
    page.keyboard.press("2")
    expect(page.locator(".facts")).to_contain_text("killer cage 7")
    page.keyboard.press("Delete")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#state .notice")).to_contain_text("thermometer")
    for at, digit in enumerate("1234341241232341"):
        if at != 9:
            tile(page, f"r{at // 4 + 1}c{at % 4 + 1}").click()
            page.keyboard.press(digit)
    assert kept(site, page) == [("me", "correct")]
