import asyncio

import pytest

from history.sqlite import SqliteStore
from tests.history.store_contract import CONTRACT


@pytest.mark.parametrize("check", CONTRACT, ids=lambda check: check.__name__)
def test_sqlite_keeps_the_store_contract(check, tmp_path):
    asyncio.run(check(SqliteStore(tmp_path / "not yet #made?")))
