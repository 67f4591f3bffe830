"""A puzzle's page."""

import pytest
from conftest import PHONE
from playwright.sync_api import expect


@pytest.mark.parametrize("screen", [PHONE, {"width": 1366, "height": 650}])
def test_a_sudoku_step_and_its_reason_fit_one_screen(site, page, screen):
    site.run("generate", "sudoku", "--count", "1", "--rating", "3.2", "--seed", "1", "--solve")
    page.set_viewport_size(screen)
    page.goto("puzzle?kind=sudoku&id=1")
    page.get_by_role("button", name="Hardest step").click()
    expect(page.locator(".reason")).not_to_contain_text("single")
    for part in [".stepper", ".diagram svg", ".reason p:last-of-type"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    sizes = page.locator(".diagram text[font-size='22']").first.evaluate("it => 22 * it.getScreenCTM().a")
    assert sizes >= 10
    expect(page.locator("main")).not_to_contain_text("grade")
    expect(page.locator(".heading .level")).to_be_visible()


def test_a_boggle_word_shows_its_path_without_a_reload(site, page):
    site.add("boggle", "board,lexicon\ncats/rein/dole/maps,en\n")
    site.run("solve")
    page.goto("puzzle?kind=boggle&id=1")
    page.evaluate("window.isSamePage = true")
    page.get_by_role("button", name="cat", exact=True).click()
    expect(page.locator("#path")).to_contain_text("CAT, 1 point")
    assert page.evaluate("window.isSamePage")


def test_a_picture_is_enlarged(site, page):
    site.add("queens", "n\n40\n")
    page.goto("puzzle?kind=queens&id=1")
    picture = page.locator("figure svg")
    width = picture.bounding_box()["width"]
    page.get_by_role("button", name="Enlarge").click()
    assert picture.bounding_box()["width"] == pytest.approx(1.5 * width, abs=1)
