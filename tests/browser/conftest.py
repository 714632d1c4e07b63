import pytest

from harness.browsers import Server, chromium, open_phone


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
