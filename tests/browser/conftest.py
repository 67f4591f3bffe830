"""A server on a database of its own, and a page of real Chromium, for each test.

PUZZLEDB_BINARY names the binary, and `chromium` must be on the PATH.
"""

import os
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

EASY = "003020600900305001001806400008102900700000008006708200002609500800203009005010300"
PHONE = {"width": 360, "height": 640}

expect.set_options(timeout=20_000)


class Site:
    def __init__(self, folder):
        self.folder = folder
        self.command = [os.path.abspath(os.environ["PUZZLEDB_BINARY"]), "--db", str(folder / "test.db")]
        self.start()

    def start(self):
        self.server = subprocess.Popen([*self.command, "serve", "--no-open"], stdout=subprocess.PIPE, text=True)
        self.address = self.server.stdout.readline().strip()

    def stop(self):
        self.server.send_signal(signal.SIGINT)
        self.server.communicate(timeout=20)

    def run(self, *words):
        subprocess.run([*self.command, *words], check=True, capture_output=True, cwd=self.folder)

    def add(self, kind, content):
        (self.folder / f"{kind}.csv").write_text(content)
        self.run("import", kind, f"{kind}.csv")

    def rows(self, sql):
        with closing(sqlite3.connect(self.folder / "test.db", timeout=20)) as db, db:
            return db.execute(sql).fetchall()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # Chromium has no sandbox for root.
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), chromium_sandbox=os.geteuid() != 0)


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    yield site
    site.stop()
    assert site.rows("PRAGMA integrity_check") == [("ok",)]


@pytest.fixture
def page(browser, site):
    """A page that fails its test if a script throws, the policy is broken, or another host is asked."""
    faults = []
    with browser.new_context(base_url=site.address, has_touch=True) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda it: it.url.startswith((site.address, "data:")) or faults.append(it.url))
        yield page
    assert faults == []


def act(page, name):
    """Opens one of a set's actions, and gives its form."""
    menu = page.locator("details.menu", has=page.locator("summary").get_by_text(name, exact=True))
    menu.locator("summary").click()
    return menu.locator("form")


def upload(page, folder, files):
    """Chooses files, given by their names and contents."""
    for name, content in files.items():
        (folder / name).write_text(content)
    page.wait_for_load_state()
    page.locator("input[type=file]").set_input_files([folder / name for name in files])
