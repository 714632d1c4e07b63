import pytest

from tests.sync.devices import Device, game


@pytest.fixture
def device(tmp_path):
    return lambda name: Device(tmp_path / name)


@pytest.fixture
def pair(device):
    """Two phones that both have the game "g" of Chris and Dana."""
    one, other = device("one").add(game("g")), device("other")
    other.take(one)
    return one, other
