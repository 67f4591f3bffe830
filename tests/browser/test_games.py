"""A game of each kind, its keys and its buttons."""

import re
import time

import pytest
from conftest import EASY, PHONE
from playwright.sync_api import expect


@pytest.fixture
def start(site, page):
    def start(kind, content):
        site.add(kind, content)
        page.goto(f"game?kind={kind}&id=1")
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
    page.keyboard.press("Shift+Digit2")
    expect(tile(page, "r1c1")).to_have_accessible_name("r1c1, pencilled 2")
    page.keyboard.press("3")
    expect(tile(page, "r1c1")).to_contain_class("clash")
    page.keyboard.press("1")
    expect(page.locator(".facts")).to_have_text("1 cell to fill")
    page.reload()
    expect(tile(page, "r1c1")).to_be_focused()
    expect(tile(page, "r1c1")).to_have_text("1")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("2")
    assert kept(site, page) == [("me", "correct")]


def test_boggle_ends_with_the_clock(site, page, start):
    page.clock.install()
    start("boggle", "board,lexicon\ncats/rein/dole/maps,en\n")
    page.get_by_role("button", name="Start", exact=True).click()
    expect(tile(page, "(0,0)")).to_have_text("C")
    for cell in ["(0,0)", "(0,1)", "(3,3)"]:
        tile(page, cell).click()
    expect(page.locator("#note")).to_contain_text("does not touch")
    for cell in ["(0,0)", "(1,1)", "(1,1)", "(0,2)"]:
        tile(page, cell).click()
    expect(page.get_by_label("Word")).to_have_value("cat")
    page.keyboard.press("Enter")
    expect(page.locator(".facts")).to_contain_text("1 word, 1 point")
    expect(page.get_by_label("Word")).to_have_value("")
    page.keyboard.type("zebra\n")
    expect(page.locator("#state .error")).to_contain_text("zebra")
    page.clock.set_system_time(time.time() + 200)
    expect(page.locator(".verdict")).to_contain_text("Your partner wins")
    assert len(re.findall(r"\d+ point", page.locator("#state").inner_text())) == 1
    assert kept(site, page) == [("me", "legal")]


def test_queens_by_touch_shows_attacks(site, page, start):
    start("queens", "n\n4\n")
    page.get_by_text("More", exact=True).tap()
    page.get_by_label("Your name").fill(" a class ")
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
        expect(tile(page, origin)).to_contain_class("lifted")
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
    expect(page.locator("#state .notice")).to_contain_text("Hint again says more")
    expect(page.locator("#board .hint")).to_be_focused()
    page.keyboard.press("?")
    expect(page.locator("#state .notice")).not_to_contain_text("can be found")
    for at, digit in enumerate("1234341241232341"):
        if at != 9:
            tile(page, f"r{at // 4 + 1}c{at % 4 + 1}").click()
            page.keyboard.press(digit)
            expect(tile(page, f"r{at // 4 + 1}c{at % 4 + 1}")).to_have_text(digit)
    assert kept(site, page) == [("me", "correct")]


def test_a_sudoku_hint_comes_in_stages_and_selects_its_cell(page, start):
    start("sudoku", f"puzzle\n{EASY}\n")
    for words, cells in [("Look at", 9), ("The technique", 9), (" is ", 1)]:
        page.keyboard.press("?")
        expect(page.locator("#state .notice")).to_contain_text(words)
        expect(page.locator("#board .hint")).to_have_count(cells)
    cell, _, digit = page.locator("#state .notice").inner_text().split(":")[0].split()
    page.keyboard.press(digit)
    expect(tile(page, cell)).to_have_text(digit)


def test_a_french_keyboard_writes_digits_and_space_pencils(page, start):
    start("sudoku", "puzzle\n..34341221434321\n")

    def press(key, code, shift):
        tile(page, "r1c1").dispatch_event("keydown", {"key": key, "code": code, "shiftKey": shift})

    press("2", "Digit2", True)
    expect(tile(page, "r1c1")).to_have_accessible_name("r1c1, 2, clash")
    press("à", "Digit0", False)
    page.keyboard.press("Space")
    press("1", "Digit1", True)
    expect(tile(page, "r1c1")).to_have_accessible_name("r1c1, pencilled 1")
    page.keyboard.press("Space")
    press("&", "Digit1", False)
    expect(tile(page, "r1c1")).to_have_accessible_name("r1c1, 1")


def test_no_button_moves_on_a_phone_and_an_ending_asks(site, page, start):
    page.set_viewport_size(PHONE)
    start("rockse", 'grid,jumps\n"[[1,2,9],[3,4,9],[9,9,0]]","[(0,1),(1,0)]"\n')

    def places():
        return [button.bounding_box() for button in page.locator(".tools > *, #board button").all()]

    before = places()
    for button, said in [
        (tile(page, "(2,2)"), "None of your jumps goes from (0,0) to (2,2)"),
        (page.get_by_role("button", name="Hint"), "Go to"),
        (tile(page, "(0,1)"), "Weight: 3"),
        (page.get_by_role("button", name="Undo"), "Weight: 1"),
        (tile(page, "(1,0)"), "Weight: 4"),
    ]:
        button.tap()
        expect(page.locator("#state")).to_contain_text(said)
        assert places() == before

    asked = []
    page.on("dialog", lambda dialog: dialog.dismiss() if asked.append(dialog) or len(asked) < 3 else dialog.accept())
    for name in ["Give up", "Start again", "Give up"]:
        assert site.rows("SELECT moves, is_over FROM saved_game") == [('["(1,0)"]', 0)]
        page.locator(".tools details").evaluate("menu => { menu.open = true }")
        page.get_by_role("button", name=name).tap()
    assert kept(site, page) == [("me", "wrong")]
    assert len(asked) == 3


def test_rockse_has_arrows_labels_and_room_for_its_penalties(page, start):
    page.set_viewport_size(PHONE)
    start("rockse", f'grid,jumps,bonus\n"{[[-9999] * 8] * 8}","[(0,1),(1,-1)]","{{(0,2):[(2,0)]}}"\n')
    for jump in ["1 right", "1 down, 1 left", "2 down"]:
        expect(page.get_by_role("img", name=jump, exact=True)).to_be_visible()
    expect(page.locator("#state")).not_to_contain_text("[(")
    expect(page.locator(".labels.across span")).to_have_text(list("01234567"))
    assert tile(page, "(3,3)").evaluate("""tile => {
        const text = document.createRange();
        text.selectNodeContents(tile);
        return text.getClientRects().length === 1 && text.getBoundingClientRect().width < tile.clientWidth;
    }""")


def test_a_large_board_is_enlarged(page, start):
    page.set_viewport_size(PHONE)
    start("queens", "n\n30\n")
    undo, width = page.locator("#undo").bounding_box(), tile(page, "p15").bounding_box()["width"]
    for _ in range(3):
        page.get_by_role("button", name="Enlarge").tap()
    assert tile(page, "p15").bounding_box()["width"] > 2.9 * width
    assert page.locator("#undo").bounding_box() == pytest.approx(undo, abs=1)
    tile(page, "p15").tap()
    expect(tile(page, "p15")).to_contain_class("queen")


def test_a_whole_sudoku_and_its_buttons_fit_a_phone(page, start):
    page.set_viewport_size(PHONE)
    start("sudoku", f"puzzle\n{EASY}\n")
    for part in [".board", ".pad", "#undo"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
