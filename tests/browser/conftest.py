import os
from contextlib import ExitStack

import pytest

from harness.browsers import Server, chromium, open_phone
from harness.other_browsers import MissingBrowser
from harness.sites import StaticHost, built
from wonderpad.offline import site


# Playwright holds an event loop while it runs, which would break `asyncio.run` in other folders' tests.
@pytest.fixture(scope="module")
def _chromium():
    with chromium() as browser:
        yield browser


@pytest.fixture
def browser(_chromium):
    """Chromium. Every phone that a test opens is closed after it."""
    yield _chromium
    for context in _chromium.contexts:
        context.close()


@pytest.fixture
def server(tmp_path):
    """A running server with an empty history. What it printed shows when the test fails."""
    with Server(tmp_path / "data") as running:
        yield running
    print(running.output.partition("Ctrl+C to stop.")[2])


@pytest.fixture
def phone(browser, server):
    """The owner's page, open at the home screen."""
    return open_phone(browser, server.url)


@pytest.fixture
def offline_site():
    """The offline app on a web server, below a path."""
    with StaticHost(site.seal(built(), "./"), "/pad/") as running:
        yield running


@pytest.fixture
def launch():
    """Starts `webkit` or `firefox`. Where the system lacks it, the test skips, or in CI fails."""
    with ExitStack() as running:

        def start(other_browser):
            try:
                return running.enter_context(other_browser())
            except MissingBrowser as missing:
                return (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(missing))

        yield start
