import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.people import Person, find_chromium, sign_up
from tests.server import Server

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    found = find_chromium()
    if not found:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture
def new_page(browser):
    """Makes pages, each in a browser profile of its own. A script error in any of them fails the test."""
    contexts, errors = [], []

    def make(**options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1366, "height": 860}} | options))
        contexts[-1].on("weberror", lambda error: errors.append(error.error.stack))
        contexts[-1].on("console", lambda message: "Security Policy" in message.text and errors.append(message.text))
        return contexts[-1].new_page()

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture(scope="package")
def site(browser, tmp_path_factory, kb):
    """One server for most tests, with no encoder so that suggestions are the same each time, and a lead's login."""
    server = Server(tmp_path_factory.mktemp("site")).start_with_one_worker()
    page = browser.new_page()
    sign_up(page, server.first_link, "lead")
    page.evaluate("localStorage.setItem('toured:' + document.body.dataset.user, 'yes')")
    yield server, page.context.storage_state()
    server.close()


@pytest.fixture
def lead(site, new_page):
    server, login = site
    return Person(new_page(storage_state=login), server)
