"""Start the workbench as a user does, and work in it."""

import signal
import subprocess
import sys
from contextlib import contextmanager

from explorer_steps import card, downloaded_lines, frame_of, open_view
from playwright.sync_api import expect

from wordregions import SenseModel


@contextmanager
def serving(folder, *flags, program=(sys.executable, "-m", "wordregions")):
    """Yields the address that `serve` prints. It must stop at Ctrl+C, and have logged no fault."""
    command = [*program, "serve", str(folder), *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(line.strip() for line in server.stdout if "http://" in line)
        finally:
            server.send_signal(signal.SIGINT)
            logged = server.communicate(timeout=30)[1]
        assert server.returncode == 0 and "Traceback" not in logged, logged


def settled(page):
    page.wait_for_selector('body[aria-busy="false"]')


def act(page, key, verb):
    card(page, key).get_by_role("button", name=f"{verb}: ").press("Enter")
    settled(page)


def rename(page, key, name):
    act(page, key, "Rename")
    page.keyboard.type(name + "\n")
    settled(page)


def merge(page, key, into):
    act(page, key, "Merge")
    page.get_by_label("Merge into").select_option(str(into))
    page.keyboard.press("Enter")
    settled(page)


def tick(page, count, sense=""):
    """The first lines of a sense, by keyboard."""
    open_view(page, "lines")
    page.select_option("#line-sense", str(sense))
    page.locator(".line input").first.focus()
    for key in ["Space", "ArrowDown"] * count:
        page.keyboard.press(key)


def move_ticked(page, to):
    page.locator("#line-tools select").select_option(str(to))
    page.get_by_role("button", name="Move", exact=True).press("Enter")
    settled(page)


def assert_shows_folder(page, folder, word="bank"):
    """Its cards and its lines. Gives the folder's model."""
    model = SenseModel.load(folder)
    senses, labels = model.regions_[word], frame_of(model, word)["sense"].tolist()
    expect(page.locator(".sense h3")).to_have_text([f"#{each.id} {each.name}" for each in senses])
    expect(page.locator(".sense .size")).to_contain_text([f"{each.size} of " for each in senses])
    open_view(page, "lines")
    page.select_option("#line-sense", "")
    assert [int(row["sense"]) for row in downloaded_lines(page)] == labels
    return model
