import os
import queue
import sys
import time

import pytest

from companion.config import Config
from hardware.box import Box


def eventually(condition, seconds=10):
    """Waits for something that another thread or process does, and gives what it found."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return found


@pytest.fixture
def edges():
    return queue.SimpleQueue()


@pytest.fixture
def reports():
    return {}


@pytest.fixture
def start_box(edges, reports):
    boxes = []

    def start(mock=True, on_edge=edges.put, **config):
        boxes.append(Box(Config.model_validate(config), on_edge, reports.__setitem__, mock=mock))
        boxes[-1].start()
        return boxes[-1]

    yield start
    for box in boxes:
        box.close()


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """Installs stand-ins, written in Python, as the only programs on the PATH."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", os.fspath(folder))

    def install(name, source):
        (folder / name).write_text(f"#!{sys.executable} -IS\n{source}")
        (folder / name).chmod(0o755)

    return install
