import pytest

from tests.live import live_table


@pytest.fixture
def plain(tmp_path):
    """A table as `serve` runs it with no hardware: no camera, and no on-screen box."""
    with live_table(tmp_path / "data", camera=None, demo=False) as table:
        yield table
