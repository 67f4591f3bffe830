"""Back and forms, in Chromium and in Firefox.

Playwright drives only its own build of Firefox, so Marionette drives the system's. The tests use the few things
that both can do.
"""

import shutil
import socket
import subprocess
import time

import pytest
from marionette_driver import errors, keys
from marionette_driver.marionette import Marionette
from playwright.sync_api import Error


class Tab:
    def see(self, selector, wanted, what="innerText"):
        """Waits until that property of an element is `wanted`, or for a text, has it."""
        deadline, found = time.monotonic() + 20, None
        while time.monotonic() < deadline:
            try:
                found = self.evaluate(f"document.readyState === 'complete' ? document.querySelector({selector!r})?.{what} : null")
            except (Error, errors.JavascriptException):
                continue  # The page was going.
            if found == wanted or (what == "innerText" and found and wanted in found):
                return
            time.sleep(0.05)
        pytest.fail(f"{selector} has {found!r}, expected {wanted!r}")

    def holds(self, selector, wanted):
        self.see(selector, wanted, "value")

    def is_unapplied(self, wanted):
        self.see(".if-unapplied", wanted, "checkVisibility()")


class Chromium(Tab):
    def __init__(self, page):
        self.go, self.back, self.evaluate = page.goto, page.go_back, page.evaluate
        self.click, self.fill, self.enter = page.click, page.fill, lambda it: page.press(it, "Enter")


class Firefox(Tab):
    def __init__(self, driver, address):
        self.driver, self.address = driver, address

    def go(self, path):
        self.driver.navigate(self.address + path)

    def back(self):
        self.driver.go_back()

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def click(self, selector):
        self.find(selector).click()

    def fill(self, selector, text):
        self.find(selector).clear()
        self.find(selector).send_keys(text)

    def enter(self, selector):
        self.find(selector).send_keys(keys.Keys.ENTER)


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    profile = tmp_path_factory.mktemp("firefox")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (profile / "user.js").write_text(f'user_pref("marionette.port", {port});\n')
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            driver = Marionette("127.0.0.1", port=port)
            driver.start_session()
            driver.timeout.implicit = 20
            yield driver
            driver.delete_session()
        finally:
            process.terminate()


@pytest.fixture(params=["chromium", "firefox"])
def tab(request, site):
    site.add("queens", "n\n4\n5\n6\n7\n8\n")
    if request.param == "chromium":
        return Chromium(request.getfixturevalue("page"))
    return Firefox(request.getfixturevalue("firefox"), site.address)


@pytest.mark.parametrize(
    ("address", "field", "button", "shown", "inputs", "results"),
    [
        ("set?name=queens", ".filter .code", ".filter button", "[data-counted]", ["n > 4", "n > 6"], ["4 puz", "2 puz"]),
        ("sql", "[name=sql]", "#query button", "#rows td", ["SELECT 11", "SELECT 22"], ["11", "22"]),
        ("sql?sql=SELECT+:a*2", "[name='p.a']", "#query button", "#rows td", ["21", "44"], ["42", "88"]),
        ("search?q=x", "[name=q]", None, ".gallery b", ["#2", "#3"], ["#2", "#3"]),
    ],
    ids=["filter", "sql", "parameter", "search"],
)
def test_after_back_the_input_is_that_of_the_results(tab, address, field, button, shown, inputs, results):
    tab.go(address)
    for text, result in zip(inputs, results, strict=True):
        tab.fill(field, text)
        tab.click(button) if button else tab.enter(field)
        tab.see(shown, result)
    tab.back()
    tab.see(shown, results[0])
    tab.holds(field, inputs[0])
    tab.is_unapplied(False)


def test_back_brings_back_a_draft_and_says_that_it_has_not_run(tab):
    tab.go("sql?sql=SELECT+11")
    tab.see("#rows td", "11")
    tab.fill("[name=sql]", "SELECT 33")
    tab.click(".brand")
    tab.see("h1", "Sets")
    tab.back()
    tab.holds("[name=sql]", "SELECT 33")
    tab.is_unapplied(True)
    tab.see("#rows [data-acts]", False, "checkVisibility()")


def test_an_action_applies_the_filter_that_is_typed(site, tab):
    tab.go("set?name=queens")
    tab.see("[data-counted]", "5 puzzles")
    tab.fill(".filter [name=where]", "n > 5")
    tab.click(".menu:has([action=subset]) summary")
    tab.see("[action=subset] button", "Save 3 puzzles")
    tab.fill("[action=subset] [name=into]", "large")
    tab.click("[action=subset] button")
    tab.see(".ended", "3 puzzles")
    assert site.rows("SELECT count(*) FROM puzzle WHERE set_name = 'large'") == [(3,)]


def test_back_keeps_an_unsaved_edit_with_its_own_path(site, tab):
    site.add("rockse", 'grid,jumps\n"[[1,2],[3,4]]","[(0,1),(1,0)]"\n')
    tab.go("edit?kind=rockse&id=1")
    tab.fill("[aria-label='(0,1)']", "-9")
    tab.see("#live .outcome", "Weight -4")
    tab.click(".brand")
    tab.see("h1", "Sets")
    tab.back()
    tab.holds("[aria-label='(0,1)']", "-9")
    tab.see("#live .outcome", "Weight -4")


def test_back_shows_a_game_as_it_stands(tab):
    tab.go("play")
    tab.click("[aria-label=queens] [value=easy]")
    tab.see(".facts", "Queens")
    tab.go("game?kind=queens&id=5")
    tab.click("[data-name=b1]")
    tab.see(".facts", "Queens: 1 of 8")
    tab.click(".brand")
    tab.see("h1", "Sets")
    tab.back()
    tab.see(".facts", "Queens: 1 of 8")
    tab.click("[data-name=d2]")
    tab.see(".facts", "Queens: 2 of 8")
