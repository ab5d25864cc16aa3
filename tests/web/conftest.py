import os
import shutil

import pytest
from browsing import DESKTOP, PATIENCE, Tab
from serving import Server

# Chromium calls home at every start unless it is told not to.
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# Each new window would load the address bar's own pages, and start a spare process. This takes the
# place of Playwright's list, so the second line repeats what the tests need of that.
LEAN = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "PaintHolding,HttpsUpgrades,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying"
)


@pytest.fixture(scope="module")
def server():
    with Server() as server:
        yield server


def unavailable(reason):
    (pytest.fail if os.environ.get("CRAMSOLVER_REQUIRE_BROWSER") else pytest.skip)(reason)


# Not for the whole session: Playwright runs an event loop on this thread for as long as it lives.
@pytest.fixture(scope="module")
def browser():
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        unavailable("needs Playwright: pip install playwright")
    program = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
    if program is None:
        unavailable("needs chromium on PATH")
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[*OFFLINE, LEAN])
        yield browser
        browser.close()


@pytest.fixture
def new_context(browser):
    """Makes a browser profile. An error in one of its scripts fails the test."""
    contexts, errors = [], []

    def new(**options):
        contexts.append(browser.new_context(**options))
        contexts[-1].set_default_timeout(1000 * PATIENCE)
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        return contexts[-1]

    yield new
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    return expect


@pytest.fixture
def visit(new_context, server):
    """Opens the page, at the end of an address, in a profile of its own."""

    def visit(address="", screen=DESKTOP, server=server, **options):
        return Tab(new_context(**screen, **options), f"{server.url}/{address}")

    return visit


@pytest.fixture
def tab(visit):
    return visit()
