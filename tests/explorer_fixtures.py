"""Chromium without a network, and saved senses of the dated corpus."""

import shutil
from contextlib import ExitStack

import pytest
from explorer_steps import OTHERS, TOPICS, dated_corpus, device
from needs import lacks
from playwright.sync_api import sync_playwright
from small_corpus import TINY

import wordregions


@pytest.fixture(scope="session")
def save_dated(tmp_path_factory):
    """Saves senses of the dated corpus, with the options of `find`, and gives their folder."""

    def save(words, **options):
        usages, folder = wordregions.find(dated_corpus(), words, **options), tmp_path_factory.mktemp("dated")
        topic_of = {word: number for number, topic in enumerate(TOPICS) for word in topic}
        labels = [topic_of[each.text.split()[3]] for each in usages.occurrences()]
        wordregions.SenseModel(TINY, progress=False).fit(usages, labels=labels).save(folder)
        return folder

    return save


@pytest.fixture(scope="session")
def dated(save_dated):
    return save_dated(["bank", *OTHERS], max_occurrences=100)


@pytest.fixture(scope="session")
def dated_page(dated, tmp_path_factory):
    return wordregions.explore(dated, tmp_path_factory.mktemp("page") / "senses.html")


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        lacks("Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, dated_page):
    """Opens a page, by default the dated corpus's. It must log nothing and request nothing."""
    problems = []

    def visit(address="", path=dated_page, phone=False):
        context = browser.new_context(offline=True, **device(phone))
        page = contexts.enter_context(context).new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: problems.append(message.text))
        page.on(
            "request", lambda request: request.url.startswith(path.as_uri()) or problems.append(request.url)
        )
        page.goto(path.as_uri() + address)
        return page

    with ExitStack() as contexts:
        yield visit
    assert not problems
