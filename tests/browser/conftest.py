"""One browser for all the tests here. `page` is a new tab, which takes a while to open."""

import os
import shutil
from pathlib import Path

import pytest

from browser.visitor import DESK, Visitor

SITE = Path(__file__).resolve().parents[2] / "site"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def pytest_collection_modifyitems(items):
    """Playwright keeps an event loop running until the end, which other tests must not meet."""
    items.sort(key=lambda item: "browser" in getattr(item, "fixturenames", ()))


def missing(reason):
    if os.environ.get("WILDODDS_NEEDS_BROWSER"):
        pytest.fail(f"{reason}, and WILDODDS_NEEDS_BROWSER is set.", pytrace=False)
    pytest.skip(f"{reason}.")


@pytest.fixture(scope="session")
def site():
    """The folder of built pages."""
    if not (SITE / "index.html").exists():
        missing("site/index.html is not built (run python dev.py page)")
    return SITE


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        missing(f"No browser is on the PATH (looked for {', '.join(NAMES)})")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("playwright is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def context(browser):
    return browser.new_context()


@pytest.fixture
def page(context):
    tab = context.new_page()
    yield tab
    tab.close()


@pytest.fixture(scope="module")
def regular(context, site):
    tab = context.new_page()
    yield Visitor(tab, site)
    tab.close()


@pytest.fixture
def user(regular):
    """One tab serves most tests, as opening one takes longer than they do."""
    regular.page.set_viewport_size(DESK)
    regular.page.emulate_media(media="screen", color_scheme="light")
    regular.faults.clear()
    yield regular
    assert not regular.faults
    assert all(url.startswith((regular.url, "blob:", "data:")) for url in regular.requests)


@pytest.fixture
def newcomer(page, site):
    return Visitor(page, site)
