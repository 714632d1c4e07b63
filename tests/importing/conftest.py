import pytest

from tests.importing.kit import History


@pytest.fixture
def history(tmp_path):
    history = History(tmp_path / "data")
    yield history
    history.store.close()
