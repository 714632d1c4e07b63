import asyncio
import inspect

import pytest

from history.sqlite import SqliteStore
from views.host import Host


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    if inspect.iscoroutinefunction(pyfuncitem.obj):
        wanted = inspect.signature(pyfuncitem.obj).parameters
        asyncio.run(pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in wanted}))
        return True
    return None


@pytest.fixture
def host(tmp_path):
    return Host(SqliteStore(tmp_path), tmp_path / "tables.json", "http://127.0.0.1:1")
