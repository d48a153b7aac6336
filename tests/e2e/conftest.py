import logging

import pytest

from tests.e2e.wired import WiredVillage
from tests.server.sink import Sink


@pytest.fixture
def village(tmp_path, caplog):
    """A running server with no game yet. The test fails if it logs a fault."""
    with Sink() as sink:
        made = WiredVillage(tmp_path / "home", sink)
        with made.hosted:
            yield made
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
